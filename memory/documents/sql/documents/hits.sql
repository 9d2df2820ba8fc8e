SELECT p.id AS key, p.public_id, p.speaker, p.text, d.*
FROM unnest($keys::bigint[]) AS wanted (id),
LATERAL (
    SELECT id, public_id, document_id, speaker, text FROM documents_passage
    WHERE dimension_id = $dimension::text AND id = wanted.id AND permits($readable::text[], classification)
    LIMIT 1
) p,
LATERAL (
    SELECT d.public_id AS document, d.title, d.written_at, s.kind_id AS kind,
        (SELECT tier FROM core_sourcekind WHERE id = s.kind_id) AS tier,
        CASE WHEN $readable::text[] IS NULL OR s.author = $requester::text THEN s.public_id END AS source
    FROM documents_document d, LATERAL (
        SELECT public_id, kind_id, author FROM core_source
        WHERE dimension_id = $dimension::text AND id = d.source_id
        LIMIT 1
    ) s
    WHERE d.dimension_id = $dimension::text AND d.id = p.document_id
    LIMIT 1
) d
