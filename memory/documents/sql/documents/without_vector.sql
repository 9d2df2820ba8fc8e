SELECT id, speaker, text FROM ({% include "documents/stale.sql" %}) p LIMIT $limit::int
