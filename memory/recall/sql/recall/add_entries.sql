WITH added AS (
    INSERT INTO recall_entry (dimension_id, fact, stems, embedder)
    SELECT $dimension::text, fact, ARRAY(SELECT json_array_elements_text(stems)), ''
    FROM json_each($entries::json) AS entry (fact, stems)
    ON CONFLICT (dimension_id, fact) DO NOTHING
    RETURNING id
)
SELECT min(id) AS first_id, max(id) AS last_id FROM added
