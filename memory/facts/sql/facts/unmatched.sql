-- Of the value keys listed with each slot, those that no fact in it has, as far as the writer can see.
SELECT slot.entity_id, slot.attribute_id, missing.value_key
FROM ({% include "facts/slots_by_id.sql" %} OFFSET 0) slot
CROSS JOIN LATERAL (
    WITH {% include "facts/facts_of_slot.sql" %}
    SELECT jsonb_array_elements(slot.asked -> 2)::bigint AS value_key
    EXCEPT
    SELECT value_key FROM {% if gated %}fact{% else %}stated{% endif %}
    WHERE {% if gated %}visible AND {% endif %}NOT retracted AND replaces_key IS DISTINCT FROM value_key
) missing
