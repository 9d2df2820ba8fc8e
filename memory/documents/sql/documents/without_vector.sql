SELECT id, text FROM ({% include "documents/stale.sql" %}) p LIMIT $limit::int
