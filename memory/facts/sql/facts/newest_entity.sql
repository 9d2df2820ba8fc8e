-- No entity with a greater key has ever had a fact.
SELECT coalesce(max(entity_id), 0) AS id FROM facts_historicalfact WHERE dimension_id = $dimension::text
