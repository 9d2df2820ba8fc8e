-- All that reading a question needs, in one round trip: the attributes, and the entities that a run of its
-- words names in full. The gate comes first, so nothing hidden takes part in matching.
SELECT a.attributes, a.attribute_ids,
EXISTS (SELECT FROM documents_tally WHERE dimension_id = $dimension::text AND permits($readable::text[], classification))
    AS has_documents,
(
    SELECT json_agg({% include "recall/subject.sql" %})::text
    FROM (
        (SELECT id, public_id, name, kind, aliases FROM catalog_entity
         WHERE dimension_id = $dimension::text AND search_keys && $keys::text[]
           AND permits($readable::text[], classification)
         LIMIT 500)
        UNION ALL
        SELECT named.* FROM unnest($ids::text[]) AS asked (id),
        LATERAL (
            SELECT id, public_id, name, kind, aliases FROM catalog_entity
            WHERE dimension_id = $dimension::text AND public_id = asked.id
              AND permits($readable::text[], classification)
            LIMIT 1
        ) named
    ) e
) AS entities
FROM (
    SELECT coalesce(json_agg(json_build_array(public_id, label, type, cardinality = 'many', expires, synonyms)), '[]')::text
               AS attributes,
           coalesce(array_agg(id), '{}') AS attribute_ids
    FROM catalog_attribute
    WHERE dimension_id = $dimension::text AND permits($readable::text[], classification)
) a
