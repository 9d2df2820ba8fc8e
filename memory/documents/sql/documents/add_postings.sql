-- In parts, each small enough to be kept in the index.
INSERT INTO documents_posting (dimension_id, document_id, classification, term, part, entries)
SELECT $dimension::text, $document::bigint, $classification::text, term, part,
       substring(entries FROM part * $part_bytes::int + 1 FOR $part_bytes::int)
FROM (SELECT key AS term, decode(value, 'hex') AS entries FROM json_each_text($entries::json) OFFSET 0) whole,
     generate_series(0, (length(entries) - 1) / $part_bytes::int) AS part
