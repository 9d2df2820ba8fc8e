-- What ranking needs to know of each candidate, packed as `candidates.CANDIDATE` says.
SELECT string_agg(
    int8send(p.id)
    || float4send(
        {% if vector %}
        CASE WHEN p.embedder = $embedder::text THEN -(p.vector <#> $vector::halfvec) ELSE 'NaN' END::real
        {% else %}
        'NaN'::real
        {% endif %}
    )
    || int2send(p.length)
    || boolsend(p.asks)
    || boolsend(
        {% if dated %}
        EXISTS (
            SELECT FROM documents_document
            WHERE id = p.document_id AND {% include "documents/in_period.sql" %}
            OFFSET 0
        )
        {% else %}
        false
        {% endif %}
    ),
    ''
) AS packed
{% if whole %}
FROM documents_passage p
WHERE p.dimension_id = $dimension::text AND permits($readable::text[], p.classification)
{% else %}
FROM (
    SELECT DISTINCT id + step AS id
    FROM ({% include "documents/seeds.sql" %}) seeds, unnest('{-2,-1,0,1,2}'::int[]) AS step
) wanted,
LATERAL (
    SELECT id, document_id, embedder, vector, length, asks FROM documents_passage
    WHERE dimension_id = $dimension::text AND id = wanted.id AND permits($readable::text[], classification)
    LIMIT 1
) p
{% endif %}
