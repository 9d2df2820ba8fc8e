SELECT count(*) AS jobs FROM procrastinate_jobs
WHERE args ->> 'dimension' = $dimension::text AND status IN ('todo', 'doing')
