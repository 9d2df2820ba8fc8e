-- What `slot` holds at `$at`. If nothing is in force then, what it held last, for those who may know.
WITH {% include "facts/facts_of_slot.sql" %},
latest AS MATERIALIZED (
    SELECT CASE
        WHEN EXISTS (SELECT FROM timed f WHERE {% include "facts/in_force_at.sql" with at="$at::timestamptz" %})
            THEN $at::timestamptz
        WHEN slot.historical THEN greatest(
            (SELECT ends_at FROM timed WHERE ends_at <= $at::timestamptz AND NOT isempty(in_force)
             ORDER BY ends_at DESC LIMIT 1),
            -- A fact that a temporary change has interrupted.
            (SELECT max(upper(in_force * multirange(tstzrange(NULL, $at::timestamptz)))) FROM timed
             WHERE ends_at > $at::timestamptz AND starts_at <= $at::timestamptz)
        ) - interval '1 microsecond'
    END AS moment
),
entrant AS (
    SELECT f.*, latest.moment, {% include "facts/rank.sql" %},
           CASE WHEN latest.moment = $now::timestamptz THEN f.readable ELSE f.historical END AS shown,
           CASE WHEN latest.moment = $at::timestamptz THEN f.ends_at
                ELSE latest.moment + interval '1 microsecond' END AS until
    FROM latest,
    LATERAL (SELECT * FROM fact f WHERE {% include "facts/in_force_at.sql" with at="latest.moment" %} OFFSET 0) f
),
{% include "facts/verdict.sql" %}
SELECT f.moment = $at::timestamptz AS live, f.withheld, f.secret, card.*
FROM verdict f
LEFT JOIN LATERAL (
    SELECT f.place, f.tied, f.lost_by, f.value_key, {% include "facts/card.sql" with until="f.until" %},
           CASE WHEN f.moment < $at::timestamptz AND (f.ended_by IS NOT NULL OR f.paused_by IS NOT NULL) THEN (
               SELECT min(c.public_id) FROM fact c
               WHERE c.is_change AND c.starts_at = f.until AND c.historical
                 AND (c.public_id = f.ended_by OR c.public_id = ANY (f.paused_by))
           ) END AS ended_by
    WHERE NOT f.withheld
) card ON true
