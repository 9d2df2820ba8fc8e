-- What ranking needs to know of the seeds and their neighbours, packed as `candidates.CANDIDATE` says.
WITH dated AS MATERIALIZED (
    {% if dated %}
    SELECT id FROM documents_document
    WHERE dimension_id = $dimension::text AND permits($readable::text[], classification)
      AND written_at >= coalesce($start::timestamptz, '-infinity')
      AND written_at < coalesce($end::timestamptz, 'infinity')
    ORDER BY written_at DESC
    LIMIT $of_the_period::int
    {% else %}
    SELECT 0::bigint AS id WHERE false
    {% endif %}
),
seeds AS (
    SELECT unnest($matched::bigint[]) AS id
    {% if vector %}
    UNION ALL ({% include "documents/nearest.sql" %})
    {% endif %}
    UNION ALL (
        SELECT p.id FROM dated, LATERAL (
            SELECT id FROM documents_passage
            WHERE dimension_id = $dimension::text
              AND id >= dated.id << {{ bits }} AND id < (dated.id + 1) << {{ bits }}
            ORDER BY id
            LIMIT $of_the_period::int
        ) p
        LIMIT $of_the_period::int
    )
)
SELECT string_agg(
    int8send(wanted.id) || float4send(p.cosine) || int2send(p.length) || boolsend(p.asks) || boolsend(p.in_period),
    ''
) AS packed
FROM (SELECT DISTINCT id + step AS id FROM seeds, unnest('{-2,-1,0,1,2}'::int[]) AS step ORDER BY 1) wanted,
LATERAL (
    SELECT length, asks,
        {% if vector %}
        CASE WHEN embedder = $embedder::text THEN -(vector <#> $vector::halfvec) ELSE 'NaN' END::real
        {% else %}
        'NaN'::real
        {% endif %} AS cosine,
        {% if dated %}
        EXISTS (
            SELECT FROM documents_document
            WHERE dimension_id = $dimension::text AND id = passage.document_id
              AND tstzrange($start::timestamptz, $end::timestamptz) @> written_at
            OFFSET 0
        )
        {% else %}
        false
        {% endif %} AS in_period
    FROM documents_passage passage
    WHERE dimension_id = $dimension::text AND id = wanted.id AND permits($readable::text[], classification)
    LIMIT 1
) p
