SELECT asked.name AS asked, e.*
FROM json_each_text($names::json) AS asked (name, folded),
LATERAL ({% include "catalog/entity_match.sql" with name="asked.name" folded="asked.folded" %}) e
