-- Passages without a vector of the present model. As two ranges, so that the index skips all the others.
SELECT * FROM documents_passage WHERE dimension_id = $dimension::text AND embedder < $embedder::text
UNION ALL
SELECT * FROM documents_passage WHERE dimension_id = $dimension::text AND embedder > $embedder::text
