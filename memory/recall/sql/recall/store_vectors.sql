-- A fact that was corrected meanwhile has another entry, so the vector of its old words is dropped here.
UPDATE recall_entry SET embedder = $embedder::text, vector = ($vectors::jsonb ->> id::text)::halfvec
WHERE id = ANY ($ids::bigint[]) AND dimension_id = $dimension::text
