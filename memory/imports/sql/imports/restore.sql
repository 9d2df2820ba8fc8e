-- `$rows` holds, for each row, its versions in order. The last is the row itself, unless it is a deletion.
WITH restored AS MATERIALIZED (
    SELECT nextval(pg_get_serial_sequence('{{ table }}', 'id')) AS new_id, versions, versions -> -1 AS latest
    FROM json_array_elements($rows::json) AS versions
),
inserted AS (
    INSERT INTO {{ table }} (id, {{ columns }})
    SELECT new_id, {{ values }}
    FROM restored, json_populate_record(json_populate_record(NULL::{{ table }}, $shared::json), latest) AS stated
    WHERE latest ->> 'history_type' <> '-'
),
kept AS (
    INSERT INTO {{ history_table }}
        ({{ tracked }}, history_date, history_type, history_user_id, history_change_reason)
    SELECT {{ tracked }}, history_date, history_type, history_user_id, history_change_reason
    FROM restored, json_populate_recordset(
        json_populate_record(
            json_populate_record(NULL::{{ history_table }}, $shared::json), json_build_object('id', new_id)
        ),
        versions
    ) AS stated
)
SELECT min(new_id) AS first_id, max(new_id) AS last_id FROM restored
