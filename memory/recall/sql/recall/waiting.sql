-- The facts that are not indexed yet. They are read by key alone, or the planner may scan the dimension.
SELECT f.* FROM recall_backlog b,
LATERAL (SELECT * FROM facts_fact WHERE id BETWEEN b.first_id AND b.last_id OFFSET 0) f
WHERE b.dimension_id = $dimension::text AND f.dimension_id = $dimension::text
