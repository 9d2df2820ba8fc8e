-- The passages whose vectors are nearest. With `sketched`, only those with the nearest sketches are read.
SELECT id FROM (
    {% if sketched %}
    SELECT shortlist.id, (
        SELECT vector FROM documents_passage WHERE dimension_id = $dimension::text AND id = shortlist.id
    ) AS vector
    FROM (
        SELECT id FROM documents_passage WHERE {% include "documents/comparable.sql" %}
        ORDER BY sketch <~> (SELECT binary_quantize($vector::halfvec))
        LIMIT $shortlist::int
    ) shortlist
    {% else %}
    SELECT id, vector FROM documents_passage WHERE {% include "documents/comparable.sql" %}
    {% endif %}
) p
ORDER BY vector <#> $vector::halfvec
LIMIT $seeds::int
