-- The policy as sort keys of a fact `f`: the least is the best. Each value of a `many` attribute is a
-- contest of its own.
CASE WHEN slot.many THEN f.value_key ELSE 0 END AS contest,
clause_key(policy.clauses[1], f.tier, f.recorded_at, f.starts_at) AS first_key,
clause_key(policy.clauses[2], f.tier, f.recorded_at, f.starts_at) AS second_key,
clause_key(policy.clauses[3], f.tier, f.recorded_at, f.starts_at) AS third_key
