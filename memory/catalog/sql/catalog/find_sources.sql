SELECT s.*, (SELECT tier FROM core_sourcekind WHERE id = s.kind) AS tier
FROM json_array_elements_text($names::json) AS asked (name),
LATERAL (
    SELECT id, public_id, kind_id AS kind, author FROM core_source
    WHERE dimension_id = $dimension::text AND public_id = asked.name
    LIMIT 1
) s
