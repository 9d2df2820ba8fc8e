-- What a requester is told of a fact `f` that it may see, and that stops being in force at `until`.
f.public_id, f.value, f.value_name, f.valid_from, f.valid_to, lower(f.validity) AS start, f.recorded_at,
CASE WHEN f.historical AND f.value IS NOT NULL AND NOT f.retracted
          AND isfinite({{ until }}) AND {{ until }} IS DISTINCT FROM upper(f.validity)
     THEN {{ until }} END AS derived_end,
f.classification, f.is_change, f.temporary, f.retracted, f.kind, f.tier,
CASE WHEN $readable::text[] IS NULL OR f.own THEN f.source END AS source,
-- It quotes a fact that this requester may have no right to.
CASE WHEN $readable::text[] IS NULL THEN f.replaces END AS replaces
