SELECT (
    SELECT coalesce(sum(passages), 0)::bigint FROM documents_tally
    WHERE dimension_id = $dimension::text AND permits($readable::text[], classification)
) AS passages, (
    SELECT count(*) FROM ({% include "documents/stale.sql" %}) p WHERE permits($readable::text[], classification)
) AS without_vector
