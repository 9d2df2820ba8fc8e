-- For each statement [entity, attribute, fingerprint, position], the latest fact of which any version
-- said the same.
SELECT (asked -> 3)::bigint AS position, twin.public_id
FROM jsonb_array_elements($statements::jsonb) AS asked,
LATERAL (
    SELECT public_id FROM (
        SELECT id, public_id FROM facts_historicalfact
        WHERE dimension_id = $dimension::text AND entity_id = (asked -> 0)::bigint
          AND attribute_id = (asked -> 1)::bigint AND fingerprint = (asked -> 2)::bigint
        -- Keeps the planner from walking the index on `id` instead.
        OFFSET 0
    ) same
    ORDER BY id DESC LIMIT 1
) twin
