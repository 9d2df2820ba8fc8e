-- A running job is its worker's to delete.
DELETE FROM procrastinate_jobs WHERE args ->> 'dimension' = $dimension::text AND status <> 'doing'
