-- Each fact in force now that a change would have ended but for its writer's authority, with the latest
-- such change.
SELECT slot.entity_id, slot.attribute_id, blocked.*
FROM ({% include "facts/slots_by_id.sql" %} OFFSET 0) slot
CROSS JOIN LATERAL (
    WITH {% include "facts/facts_of_slot.sql" %},
    weak AS MATERIALIZED (
        SELECT * FROM fact
        WHERE is_change AND NOT retracted AND visible AND (authority > 1 OR clearance IS NOT NULL)
          AND starts_at <= $now::timestamptz AND (NOT temporary OR validity @> $now::timestamptz)
    )
    SELECT DISTINCT ON (r.id) r.public_id, c.public_id AS change
    FROM (SELECT * FROM fact f WHERE {% include "facts/in_force_at.sql" with at="$now::timestamptz" %} OFFSET 0) r
    JOIN weak c ON r.readable AND c.value_key <> r.value_key AND {% include "facts/spared.sql" %} = 'authority'
    ORDER BY r.id, c.starts_at DESC, c.recorded_at DESC, c.id
) blocked
