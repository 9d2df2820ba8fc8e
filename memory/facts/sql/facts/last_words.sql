-- For each slot, the fact that was stored last among those that the writer can read.
SELECT slot.entity_id, slot.attribute_id, last.*
FROM ({% include "facts/slots_by_id.sql" %} OFFSET 0) slot
CROSS JOIN LATERAL (
    WITH {% include "facts/facts_of_slot.sql" %}
    SELECT public_id, fingerprint, NOT retracted AND (value IS NULL OR in_force @> $now::timestamptz) AS holds
    FROM (SELECT * FROM fact WHERE readable OFFSET 0) f
    ORDER BY id DESC LIMIT 1
) last
