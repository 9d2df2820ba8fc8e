-- Two ranges of the index, since `<>` would read every entry that is done.
SELECT entry.id, f.value, a.label
FROM (
    (SELECT id, fact FROM recall_entry WHERE dimension_id = $dimension::text AND embedder < $embedder::text
     ORDER BY embedder LIMIT $most::bigint)
    UNION ALL
    (SELECT id, fact FROM recall_entry WHERE dimension_id = $dimension::text AND embedder > $embedder::text
     ORDER BY embedder LIMIT $most::bigint)
    LIMIT $most::bigint
) entry,
LATERAL (
    SELECT value, attribute_id FROM facts_fact WHERE dimension_id = $dimension::text AND public_id = entry.fact LIMIT 1
) f,
LATERAL (SELECT label FROM catalog_attribute WHERE id = f.attribute_id AND dimension_id = $dimension::text LIMIT 1) a
