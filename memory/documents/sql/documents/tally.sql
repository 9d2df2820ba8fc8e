INSERT INTO documents_tally AS t (dimension_id, classification, passages, length)
VALUES ($dimension::text, $classification::text, $passages::bigint, $length::bigint)
ON CONFLICT (dimension_id, classification)
DO UPDATE SET passages = t.passages + excluded.passages, length = t.length + excluded.length
