SELECT id FROM procrastinate_jobs WHERE status IN ('todo', 'doing') LIMIT 1
