-- The columns of `slot`, from an entity `e` and an attribute `a`. Every other fragment works on one slot
-- inside a LATERAL, so no estimate of the planner's can make it rank a whole dimension.
e.id AS entity_id, e.public_id AS entity, e.classification AS entity_class,
a.id AS attribute_id, a.public_id AS attribute, a.classification AS attribute_class,
a.type, a.cardinality = 'many' AS many, a.expires,
permits($historical::text[], a.classification, e.classification) AS historical
