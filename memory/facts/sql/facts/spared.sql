-- Why change `c` does not end fact `r`, whose value differs. Authority is named last, as it is the one
-- reason that a stronger writer can lift.
CASE
    WHEN c.replaces IS NOT NULL AND coalesce(c.replaces_key <> r.value_key, c.replaces <> r.public_id)
        THEN 'not_named'
    WHEN (c.replaces IS NULL OR c.replaces_key IS NOT NULL)
         AND (r.starts_at, r.recorded_at, turn_of(r.is_change, r.value))
          >= (c.starts_at, c.recorded_at, turn_of(true, c.value))
        THEN 'starts_later'
    WHEN NOT has_authority(c.authority, c.clearance, r.tier, r.classification, r.value_class)
        THEN 'authority'
END
