UPDATE documents_passage p
SET embedder = $embedder::text, vector = made.vector, sketch = binary_quantize(made.vector)
FROM (SELECT key::bigint AS id, value::halfvec AS vector FROM json_each_text($vectors::json) OFFSET 0) made
WHERE p.dimension_id = $dimension::text AND p.id = made.id
