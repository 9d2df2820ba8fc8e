-- Whether a fact `f` may lead a search to its slot, whose entity is `e` and attribute `a`. Only what the
-- requester may read does, so hidden facts use up no limit. Resolution then decides what the slot holds.
NOT isempty(f.in_force) AND permits(
    CASE WHEN f.in_force @> $now::timestamptz THEN $readable::text[] ELSE $historical::text[] END,
    a.classification, e.classification, f.classification,
    CASE WHEN $readable::text[] IS NOT NULL THEN (
        SELECT classification FROM catalog_entity WHERE id = f.value_entity_id AND dimension_id = $dimension::text
    ) END
)
