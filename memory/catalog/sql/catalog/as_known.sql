-- Picks from a history table the version in effect at `known_at`. A row that is written together with a
-- fact may be stamped a moment after it, so before its first version, that version holds.
ORDER BY CASE WHEN history_date <= $known_at::timestamptz THEN history_date END DESC NULLS LAST,
         CASE WHEN history_date <= $known_at::timestamptz THEN -history_id ELSE history_id END
LIMIT 1
