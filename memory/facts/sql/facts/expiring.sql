-- In each contest, the last winner, if it simply runs out by `$horizon`: no change ends it, and no fact
-- is in force after it.
SELECT slot.entity, slot.attribute, slot.type, slot.expires, last.*
FROM ({% include "facts/slots_by_id.sql" %} OFFSET 0) slot
CROSS JOIN ({% include "catalog/policy.sql" %} OFFSET 0) policy
CROSS JOIN LATERAL (
    WITH {% include "facts/facts_of_slot.sql" %},
    standing AS (
        SELECT *, max(ends_at) OVER (PARTITION BY contest) AS moment
        FROM (
            SELECT f.*, {% include "facts/rank.sql" %} FROM fact f
            WHERE NOT isempty(f.in_force) AND (f.readable OR NOT slot.many)
        ) f
    ),
    entrant AS (
        SELECT *, historical OR readable AND in_force @> $now::timestamptz
                                         AND ends_at IS NOT DISTINCT FROM upper(validity) AS shown
        FROM standing WHERE ends_at = moment AND moment <= $horizon::timestamptz
    ),
    {% include "facts/verdict.sql" %}
    SELECT f.ends_at, {% include "facts/card.sql" with until="f.ends_at" %}
    FROM verdict f
    WHERE f.place = 1 AND NOT f.withheld AND NOT f.temporary
      AND (f.ends_at = upper(f.validity) OR f.ended_by IS NULL AND f.paused_by IS NULL)
      AND ($readable::text[] IS NULL OR slot.many
           OR NOT {% include "facts/withheld_at.sql" with at="$now::timestamptz" %})
) last
