-- Stores `in_force` for the facts that a write can have touched. Each slot comes with the earliest and
-- the latest start among its new statements, or with neither if anything in it may be stale:
-- [entity, attribute, earliest, latest, expires, whether to skip the test for changes].
WITH fresh AS MATERIALIZED (
    SELECT array_agg(d.id) AS ids,
           jsonb_object_agg(d.id, jsonb_build_array(d.in_force, d.ended_by, d.paused_by::text)) AS derived
    FROM (
        SELECT (asked -> 0)::bigint AS entity_id, (asked -> 1)::bigint AS attribute_id,
               -- A fact that temporary changes hold off until its end has an `ends_at` before them, and a
               -- change that starts meanwhile still reaches it.
               coalesce((
                   SELECT start_of(pause) FROM unnest((
                       SELECT range_agg(validity) FROM facts_fact
                       WHERE dimension_id = $dimension::text AND temporary
                         AND entity_id = (asked -> 0)::bigint AND attribute_id = (asked -> 1)::bigint
                   )) AS pause
                   WHERE pause @> (asked ->> 2)::timestamptz OR upper(pause) = (asked ->> 2)::timestamptz
               ), (asked ->> 2)::timestamptz, '-infinity') AS earliest,
               coalesce((asked ->> 3)::timestamptz, 'infinity') AS latest,
               (asked -> 4)::boolean AS expires,
               NULL AS entity_class, NULL AS attribute_class
        FROM jsonb_array_elements($slots::jsonb) AS asked
        -- A plain fact in a slot without changes is in force as inserted.
        WHERE (asked -> 5)::boolean OR (
            SELECT true FROM facts_fact
            WHERE dimension_id = $dimension::text AND is_change
              AND entity_id = (asked -> 0)::bigint AND attribute_id = (asked -> 1)::bigint
            LIMIT 1
        )
        OFFSET 0
    ) slot,
    LATERAL (
        WITH {% include "facts/facts_of_slot.sql" %}
        SELECT * FROM (
            {% include "facts/in_force.sql" with which="f.ends_at >= slot.earliest AND f.starts_at <= slot.latest" %}
        ) derived
    ) d
)
-- No join: from its estimates the planner may prefer to scan the whole dimension for one.
UPDATE facts_fact f
SET (in_force, ended_by, paused_by) = (
    SELECT (its ->> 0)::tstzmultirange, its ->> 1, (its ->> 2)::text[]
    FROM (SELECT (SELECT derived FROM fresh) -> f.id::text AS its) found
)
WHERE f.id = ANY ((SELECT ids FROM fresh)::bigint[]) AND f.dimension_id = $dimension::text
  AND jsonb_build_array(f.in_force, f.ended_by, f.paused_by::text) <> (SELECT derived FROM fresh) -> f.id::text
