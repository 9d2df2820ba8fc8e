-- How like `$vector` the facts of some entities are.
SELECT f.public_id, f.entity_id, f.attribute_id, entry.likeness
FROM unnest($entities::bigint[]) AS asked (id),
LATERAL (
    SELECT f.* FROM facts_fact f, {% include "recall/slot_of.sql" %}
    WHERE f.dimension_id = $dimension::text AND f.entity_id = asked.id
      AND f.in_force && $during::tstzmultirange AND {% include "recall/may_lead.sql" %}
    LIMIT $most::bigint
) f,
LATERAL (
    SELECT -(vector <#> $vector::text::halfvec) AS likeness FROM recall_entry
    WHERE dimension_id = $dimension::text AND fact = f.public_id AND embedder = $embedder::text
    LIMIT 1
) entry
