-- A row if the table has doubled since it was analysed. Past 100 pages its plans no longer change.
SELECT relpages FROM pg_class
WHERE oid = $table::text::regclass AND relpages < 100
  AND pg_relation_size(oid) > 2 * greatest(relpages, 1) * current_setting('block_size')::bigint
