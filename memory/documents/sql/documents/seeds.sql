-- The best passages by words, the best by meaning, and some of the period asked about.
SELECT unnest($matched::bigint[]) AS id
{% if vector %}
UNION ALL ({% include "documents/nearest.sql" %})
{% endif %}
{% if dated %}
UNION ALL (
    SELECT p.id
    FROM (
        SELECT id FROM documents_document WHERE {% include "documents/in_period.sql" %}
        ORDER BY written_at DESC
        LIMIT $of_the_period::int
    ) d,
    LATERAL (
        SELECT id FROM documents_passage
        WHERE dimension_id = $dimension::text AND document_id = d.id
        LIMIT $of_the_period::int
    ) p
    LIMIT $of_the_period::int
)
{% endif %}
