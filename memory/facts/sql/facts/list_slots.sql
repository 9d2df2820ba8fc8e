-- The slots that have facts, from a given one on. Not gated: the ids go only to statements that are.
SELECT entity_id, attribute_id
FROM facts_{% if known %}historical{% endif %}fact
WHERE dimension_id = $dimension::text
  AND (entity_id, attribute_id) >= ($from_entity::bigint, $from_attribute::bigint)
  {% if entity %}AND entity_id = $entity_id::bigint{% endif %}
  {% if attribute %}AND attribute_id = $attribute_id::bigint{% endif %}
  {% if source %}AND source_id = $source_id::bigint{% endif %}
GROUP BY entity_id, attribute_id
{% if having == "rivals" %}
HAVING min(value_key) FILTER (WHERE in_force @> $now::timestamptz)
    <> max(value_key) FILTER (WHERE in_force @> $now::timestamptz)
    OR bool_or(is_change AND (authority > 1 OR clearance IS NOT NULL))
{% elif having == "ends" %}
HAVING bool_or(valid_to IS NOT NULL)
{% endif %}
ORDER BY entity_id, attribute_id
LIMIT $limit::bigint
