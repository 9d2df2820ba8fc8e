-- Takes about `$most` keys off the backlog, and gives those of their facts that have words.
WITH oldest AS (
    SELECT *, sum(last_id - first_id + 1) OVER (ORDER BY id) - (last_id - first_id + 1) AS ahead
    FROM (
        SELECT * FROM recall_backlog WHERE dimension_id = $dimension::text
        ORDER BY id LIMIT $most::bigint FOR UPDATE SKIP LOCKED
    ) locked
),
taken AS (
    SELECT id, first_id, last_id, least(last_id, first_id + $most::bigint - 1) AS through
    FROM oldest WHERE ahead < $most::bigint
),
finished AS (
    DELETE FROM recall_backlog
    WHERE dimension_id = $dimension::text AND id = ANY (ARRAY(SELECT id FROM taken WHERE through = last_id))
),
shortened AS (
    UPDATE recall_backlog SET first_id = first_id + $most::bigint
    WHERE dimension_id = $dimension::text AND id = ANY (ARRAY(SELECT id FROM taken WHERE through < last_id))
)
SELECT f.public_id, f.value
FROM taken
LEFT JOIN LATERAL (
    SELECT * FROM (SELECT * FROM facts_fact WHERE id BETWEEN taken.first_id AND taken.through OFFSET 0) f
    WHERE dimension_id = $dimension::text AND value IS NOT NULL AND value_entity_id IS NULL AND NOT retracted
) f ON true
