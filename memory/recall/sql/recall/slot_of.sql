-- The entity `e` and attribute `a` of a fact `f`.
LATERAL (
    SELECT id, public_id, name, kind, aliases, classification FROM catalog_entity
    WHERE id = f.entity_id AND dimension_id = $dimension::text LIMIT 1
) e,
LATERAL (
    SELECT classification FROM catalog_attribute WHERE id = f.attribute_id AND dimension_id = $dimension::text LIMIT 1
) a
