-- `$moved` maps a row's key to its new validity.
UPDATE {{ table }} SET validity = ($moved::jsonb ->> {{ key }}::text)::tstzrange
WHERE {{ key }} = ANY (ARRAY(SELECT jsonb_object_keys($moved::jsonb)::bigint)) AND dimension_id = $dimension::text
