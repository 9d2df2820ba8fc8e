-- The slots in `$slots` that pass the gate, with anything else that the caller says of each in `asked`.
SELECT {% include "facts/slot.sql" %}, listed.asked, listed.position
FROM jsonb_array_elements($slots::jsonb) WITH ORDINALITY AS listed (asked, position),
LATERAL (
    SELECT id, public_id, classification FROM catalog_entity
    WHERE id = (listed.asked -> 0)::bigint AND dimension_id = $dimension::text LIMIT 1
) e,
LATERAL (
    SELECT id, public_id, classification, type, cardinality, expires FROM catalog_attribute
    WHERE id = (listed.asked -> 1)::bigint AND dimension_id = $dimension::text LIMIT 1
) a
WHERE permits($readable::text[], a.classification, e.classification)
