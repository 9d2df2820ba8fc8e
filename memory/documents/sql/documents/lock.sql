SELECT pg_advisory_xact_lock($fingerprint::bigint)
