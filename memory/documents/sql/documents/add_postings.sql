INSERT INTO documents_posting (dimension_id, document_id, classification, term, entries)
SELECT $dimension::text, $document::bigint, $classification::text, key, decode(value, 'hex')
FROM json_each_text($entries::json)
