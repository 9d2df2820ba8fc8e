-- How like `$vector` the facts of some entities are.
-- The subquery has the vector parsed once, not for each row.
SELECT f.public_id, f.entity_id, f.attribute_id, entry.likeness
FROM unnest($entities::bigint[]) AS asked (id),
LATERAL (
    SELECT f.public_id, f.entity_id, f.attribute_id FROM facts_fact f
    WHERE f.dimension_id = $dimension::text AND f.entity_id = asked.id
      AND f.in_force && $during::tstzmultirange AND {% include "recall/may_lead.sql" %}
    LIMIT $most::bigint
) f,
LATERAL (
    -- The model is no condition, or the planner may look for the entry among all of that model's.
    SELECT CASE WHEN embedder = $embedder::text THEN -(vector <#> (SELECT $vector::text::halfvec)) END AS likeness
    FROM recall_entry WHERE dimension_id = $dimension::text AND fact = f.public_id LIMIT 1
) entry
WHERE entry.likeness >= $least::float8
