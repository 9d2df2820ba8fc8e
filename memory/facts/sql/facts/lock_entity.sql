-- The entity, not the fact: a slot's first fact has no row to lock.
SELECT id FROM catalog_entity WHERE id = $entity_id::bigint AND dimension_id = $dimension::text FOR NO KEY UPDATE
