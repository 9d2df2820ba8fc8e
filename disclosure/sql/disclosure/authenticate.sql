-- A key, its requester, and what the requester's audience is granted at this moment for this purpose.
-- Read on every request and never cached, so that a revocation holds from the next one.
SELECT k.id AS key, k.dimension_id AS home, r.public_id AS requester, r.audience, r.write_tier,
       (SELECT d.timezone FROM core_dimension d WHERE d.id = $dimension::text) AS timezone,
       CASE WHEN r.audience <> 'owner' THEN (
           SELECT json_agg(json_build_array(g.classification, g.with_history))
           FROM disclosure_grant g
           WHERE g.dimension_id = $dimension::text AND g.audience = r.audience
             AND g.validity @> $now::timestamptz
             AND (cardinality(g.purposes) = 0 OR $purpose::text = ANY (g.purposes))
       ) END AS grants
FROM disclosure_key k
LEFT JOIN LATERAL (
    SELECT public_id, audience, write_tier FROM disclosure_requester
    WHERE id = k.requester_id AND dimension_id = $dimension::text
    LIMIT 1
) r ON true
WHERE k.digest = $digest::bytea AND k.revoked_at IS NULL
