-- No row if the requester reads no passage. Else the totals, and each term's entries in the order asked.
SELECT passages, length, ARRAY(
    SELECT (
        SELECT coalesce(string_agg(entries, ''), '') FROM documents_posting
        WHERE dimension_id = $dimension::text AND term = asked.term COLLATE "C"
          AND permits($readable::text[], classification)
    )
    FROM json_array_elements_text($terms::json) AS asked (term)
) AS entries
FROM (
    SELECT sum(passages)::bigint AS passages, sum(length)::bigint AS length FROM documents_tally
    WHERE dimension_id = $dimension::text AND permits($readable::text[], classification)
) totals
WHERE passages > 0
