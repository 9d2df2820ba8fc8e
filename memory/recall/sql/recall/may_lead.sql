-- Whether a fact `f` may lead a search to its slot. Only what the requester may read does, so hidden facts
-- use up no limit. Resolution then decides what the slot holds. `owner` is spared the look-ups.
NOT isempty(f.in_force) AND CASE WHEN $readable::text[] IS NULL THEN true ELSE permits(
    CASE WHEN f.in_force @> $now::timestamptz THEN $readable::text[] ELSE $historical::text[] END,
    (SELECT classification FROM catalog_attribute WHERE id = f.attribute_id AND dimension_id = $dimension::text),
    (SELECT classification FROM catalog_entity WHERE id = f.entity_id AND dimension_id = $dimension::text),
    f.classification,
    (SELECT classification FROM catalog_entity WHERE id = f.value_entity_id AND dimension_id = $dimension::text)
) END
