-- Whether the gate refuses the `one` slot's answer at the moment `at`.
EXISTS (
    WITH entrant AS (
        SELECT f.*, {{ at }} AS moment, {% include "facts/rank.sql" %},
               CASE WHEN {{ at }} = $now::timestamptz THEN f.readable ELSE f.historical END AS shown
        FROM fact f WHERE {% include "facts/in_force_at.sql" %}
    ),
    {% include "facts/verdict.sql" %}
    SELECT FROM verdict WHERE withheld
)
