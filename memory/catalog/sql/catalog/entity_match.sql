-- The entities that a requester can mean by `name`: the one with that id, or else all with that name or
-- alias. The gate comes first, so a hidden entity neither matches nor makes another ambiguous.
WITH by_id AS (
    SELECT id, public_id, name, kind, classification FROM catalog_entity
    WHERE dimension_id = $dimension::text AND public_id = {{ name }}
      AND permits($readable::text[], classification)
)
SELECT * FROM by_id
UNION ALL
SELECT id, public_id, name, kind, classification FROM catalog_entity
WHERE NOT EXISTS (SELECT FROM by_id)
  AND dimension_id = $dimension::text AND names @> ARRAY[{{ folded }}]
  AND permits($readable::text[], classification)
