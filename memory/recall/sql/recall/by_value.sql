-- Slots with a value that has all the stems of a probe, or is its entity. A probe is [stems, patterns, entity].
-- Facts that the job has not indexed yet are matched by the patterns, which let through a little more.
SELECT hit.*
FROM (
    SELECT ARRAY(SELECT jsonb_array_elements_text(asked -> 0)) AS stems,
           ARRAY(SELECT jsonb_array_elements_text(asked -> 1)) AS patterns, (asked ->> 2)::bigint AS entity_id
    FROM jsonb_array_elements($probes::jsonb) AS asked
    OFFSET 0
) probe,
LATERAL (
    SELECT f.attribute_id, {% include "recall/subject.sql" %}::text AS entity
    FROM (
        SELECT f.* FROM (
            SELECT fact FROM recall_entry
            WHERE probe.entity_id IS NULL AND dimension_id = $dimension::text AND stems @> probe.stems
            OFFSET 0
        ) entry,
        LATERAL (SELECT * FROM facts_fact WHERE dimension_id = $dimension::text AND public_id = entry.fact LIMIT 1) f
        UNION ALL
        SELECT f.* FROM ({% include "recall/waiting.sql" %}) f
        WHERE probe.entity_id IS NULL AND f.value_entity_id IS NULL
          AND CASE WHEN octet_length(f.value) = length(f.value) THEN f.value ELSE normalize(f.value, NFKD) END
              COLLATE "C" ~ ALL (probe.patterns)
        UNION ALL
        SELECT * FROM (SELECT * FROM facts_fact WHERE value_entity_id = probe.entity_id OFFSET 0) f
        WHERE dimension_id = $dimension::text
        OFFSET 0
    ) f,
    LATERAL (
        SELECT id, public_id, name, kind, aliases FROM catalog_entity
        WHERE id = f.entity_id AND dimension_id = $dimension::text LIMIT 1
    ) e
    WHERE f.in_force && $during::tstzmultirange
      AND ($attributes::bigint[] IS NULL OR f.attribute_id = ANY ($attributes::bigint[]))
      AND {% include "recall/may_lead.sql" %}
    LIMIT $most::bigint
) hit
