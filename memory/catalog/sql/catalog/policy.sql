-- The dimension's conflict policy.
{% if known %}
SELECT id, clauses FROM catalog_historicalconflictpolicy
WHERE id = (
    SELECT policy FROM core_historicaldimension WHERE id = $dimension::text
    {% include "catalog/as_known.sql" %}
)
{% include "catalog/as_known.sql" %}
{% else %}
SELECT id, clauses FROM catalog_conflictpolicy
WHERE id = (SELECT policy FROM core_dimension WHERE id = $dimension::text)
{% endif %}
