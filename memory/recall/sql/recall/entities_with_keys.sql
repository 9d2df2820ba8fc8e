-- For each set of keys in `$probes`, some entities that have them all.
SELECT json_agg({% include "recall/subject.sql" %})::text AS entities
FROM jsonb_array_elements($probes::jsonb) AS probe (keys),
LATERAL (
    SELECT id, public_id, name, kind, aliases FROM catalog_entity
    WHERE dimension_id = $dimension::text AND search_keys @> ARRAY(SELECT jsonb_array_elements_text(probe.keys))
      AND permits($readable::text[], classification)
    LIMIT $most::bigint
) e
