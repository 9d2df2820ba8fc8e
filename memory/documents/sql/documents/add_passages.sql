INSERT INTO documents_passage (dimension_id, document_id, classification, id, public_id, speaker, text, length, asks)
SELECT $dimension::text, $document::bigint, $classification::text, id, public_id, speaker, text, length, asks
FROM json_populate_recordset(NULL::documents_passage, $rows::json)
