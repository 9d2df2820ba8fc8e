-- What the change `$change` ends (no reason) and what it leaves standing (with one).
SELECT effect.*
FROM ({% include "facts/slots_by_id.sql" %} OFFSET 0) slot
CROSS JOIN LATERAL (
    WITH {% include "facts/facts_of_slot.sql" %}
    SELECT r.public_id, nullif(c.starts_at, '-infinity') AS since, judged.reason
    FROM (
        SELECT *, start_of(validity) AS starts_at,
               -- A new value meets its rivals while it is in force. A cancellation meets those that are
               -- there when it starts, and from now on.
               CASE WHEN value IS NOT NULL THEN in_force ELSE tstzmultirange(
                   tstzrange(lower(validity), coalesce(lower(validity), recorded_at), '[]'),
                   tstzrange($now::timestamptz, NULL)
               ) * multirange(CASE WHEN temporary THEN validity ELSE tstzrange(lower(validity), NULL) END)
               END AS meets
        FROM facts_fact
        WHERE dimension_id = $dimension::text AND public_id = $change::text AND NOT retracted
        LIMIT 1
    ) c,
    LATERAL (
        SELECT * FROM fact r
        WHERE r.ends_at >= c.starts_at AND r.readable AND r.value_key <> c.value_key
          AND (r.ended_by = c.public_id OR c.public_id = ANY (r.paused_by) OR r.in_force && c.meets)
        OFFSET 0
    ) r,
    LATERAL (SELECT {% include "facts/spared.sql" %} AS reason) judged
    WHERE NOT (slot.many AND judged.reason IS NOT DISTINCT FROM 'not_named')
    ORDER BY r.starts_at, r.id
) effect
