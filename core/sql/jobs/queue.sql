-- A waiting job is locked until this write commits, and workers skip locked jobs, so it will see the write.
-- procrastinate's own queueing lock would let the job start, and finish, before then.
WITH waiting AS (
    SELECT FROM procrastinate_jobs
    WHERE args ->> 'dimension' = $dimension::text AND task_name = $name::text AND status = 'todo'
    LIMIT 1
    FOR SHARE SKIP LOCKED
)
INSERT INTO procrastinate_jobs (queue_name, task_name, lock, args)
SELECT 'default', $name::text, $name::text || ':' || $dimension::text,
       jsonb_build_object('dimension', $dimension::text)
WHERE NOT EXISTS (SELECT FROM waiting)
