SELECT relid FROM pg_stat_user_tables
WHERE relid = $table::text::regclass AND n_ins_since_vacuum + n_dead_tup > 5000 + n_live_tup / 50
