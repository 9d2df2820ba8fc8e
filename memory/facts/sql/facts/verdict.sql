-- The conflict policy, then the gate. `entrant` holds the facts in force at each `moment`, with rank.sql's
-- keys and whether each may be `shown`. `verdict` holds the best fact for each value:
--   place 1 wins, or is `tied`; any other lost by the clause `lost_by`;
--   `withheld` marks all the rows of a contest whose winner, or one side of whose tie, is hidden.
-- A hidden loser is dropped before the clause is named, so it leaves no trace.
ranked AS (
    SELECT *, rank() OVER (
        PARTITION BY moment, contest
        -- Facts in a `many` contest all agree, so a hidden one need not hide the others.
        ORDER BY slot.many AND NOT shown, first_key, second_key, third_key
    ) AS place
    FROM entrant
),
best AS (
    SELECT DISTINCT ON (moment, value_key) * FROM ranked
    WHERE shown OR place = 1
    ORDER BY moment, value_key, place, NOT shown, tier, recorded_at DESC, starts_at DESC, id
),
verdict AS (
    SELECT *,
           count(*) FILTER (WHERE place = 1) OVER rivals > 1 AS tied,
           bool_or(NOT shown) OVER rivals AS withheld,
           bool_or(NOT readable) OVER rivals AS secret,
           CASE WHEN first_key <> first_value(first_key) OVER rivals THEN policy.clauses[1]
                WHEN second_key <> first_value(second_key) OVER rivals THEN policy.clauses[2]
                WHEN third_key <> first_value(third_key) OVER rivals THEN policy.clauses[3]
           END AS lost_by
    FROM best
    WINDOW rivals AS (
        PARTITION BY moment, contest ORDER BY place ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING
    )
)
