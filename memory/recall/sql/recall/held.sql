-- The slots of some entities in which the requester may read something. It steps from slot to slot, so a
-- long slot costs no more than a short one.
WITH RECURSIVE slot (entity_id, attribute_id) AS (
    SELECT id, 0::bigint FROM unnest($entities::bigint[]) AS id
    UNION ALL
    SELECT slot.entity_id, next.attribute_id
    FROM slot,
    LATERAL (
        SELECT attribute_id FROM facts_fact
        WHERE dimension_id = $dimension::text AND entity_id = slot.entity_id AND attribute_id > slot.attribute_id
        ORDER BY attribute_id LIMIT 1
    ) next
)
SELECT slot.entity_id, slot.attribute_id
FROM slot,
LATERAL (
    SELECT FROM facts_fact f
    WHERE f.dimension_id = $dimension::text AND f.entity_id = slot.entity_id AND f.attribute_id = slot.attribute_id
      AND {% include "recall/may_lead.sql" %}
    LIMIT 1
) readable
