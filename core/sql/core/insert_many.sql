-- Rows and their first versions in one statement: django-simple-history's bulk helper builds a model for each.
WITH inserted AS (
    INSERT INTO {{ table }} ({{ columns }})
    SELECT {{ values }}
    FROM json_populate_recordset(json_populate_record(NULL::{{ table }}, $shared::json), $rows::json)
    ON CONFLICT (dimension_id, public_id) DO NOTHING
    RETURNING *
),
versions AS (
    INSERT INTO {{ history_table }} ({{ tracked }}, history_date, history_type, history_user_id)
    SELECT {{ tracked }}, $known_from::timestamptz, '+', $actor::text
    FROM inserted
)
SELECT count(*) AS inserted, json_agg(public_id) AS public_ids, min(id) AS first_id, max(id) AS last_id
FROM inserted
