-- A table load runs with triggers off, and so cannot wake a worker. It queues its jobs afterwards.
INSERT INTO recall_backlog (dimension_id, first_id, last_id)
VALUES ($dimension::text, $first_id::bigint, $last_id::bigint)
RETURNING current_setting('session_replication_role') <> 'replica' AS can_queue
