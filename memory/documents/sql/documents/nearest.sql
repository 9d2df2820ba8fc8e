-- The passages whose vectors are nearest. With `sketched`, only those with the nearest sketches are read.
SELECT id FROM documents_passage
{% if sketched %}
WHERE id = ANY (ARRAY(
    SELECT id FROM documents_passage
    WHERE dimension_id = $dimension::text AND embedder = $embedder::text
      -- Sketches that differ in this many of their bits are of unrelated texts. Most are, and go unsorted.
      AND CASE WHEN sketch <~> (SELECT binary_quantize($vector::halfvec))
                    < (SELECT 0.42::float8 * vector_dims($vector::halfvec))
               THEN permits($readable::text[], classification) END
    ORDER BY sketch <~> (SELECT binary_quantize($vector::halfvec))
    LIMIT $shortlist::int
))
-- Not as an index condition, which would let the planner scan the dimension again.
AND (dimension_id = $dimension::text) IS TRUE
{% else %}
WHERE dimension_id = $dimension::text AND embedder = $embedder::text
  AND permits($readable::text[], classification)
{% endif %}
ORDER BY vector <#> $vector::halfvec
LIMIT $seeds::int
