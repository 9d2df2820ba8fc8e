-- The answer of each slot asked for: by ids, or `by_name` of one attribute and whichever entities fit.
SELECT slot.entity_id, slot.attribute_id, slot.entity, slot.attribute, slot.type, slot.historical,
       policy.id AS policy, answer.*
FROM (
    {% if by_name %}
    SELECT {% include "facts/slot.sql" %}
    FROM (
        SELECT id, public_id, classification, type, cardinality, expires FROM catalog_attribute
        WHERE dimension_id = $dimension::text AND public_id = $attribute::text
          AND permits($readable::text[], classification)
        LIMIT 1
    ) a,
    -- Two are enough to show that a name is ambiguous.
    ({% include "catalog/entity_match.sql" with name="$entity::text" folded="$folded::text" %} LIMIT 2) e
    {% else %}
    {% include "facts/slots_by_id.sql" %}
    {% endif %}
    OFFSET 0
) slot
CROSS JOIN ({% include "catalog/policy.sql" %} OFFSET 0) policy
LEFT JOIN LATERAL ({% include "facts/answer.sql" %}) answer ON true
