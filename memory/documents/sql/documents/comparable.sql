dimension_id = $dimension::text AND embedder = $embedder::text AND permits($readable::text[], classification)
