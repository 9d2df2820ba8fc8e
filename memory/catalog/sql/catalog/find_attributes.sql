SELECT a.*
FROM json_array_elements_text($names::json) AS asked (name),
LATERAL (
    SELECT id, public_id, cardinality, type, classification, timeless, expires FROM catalog_attribute
    WHERE dimension_id = $dimension::text AND public_id = asked.name
      AND permits($readable::text[], classification)
    LIMIT 1
) a
