dimension_id = $dimension::text AND permits($readable::text[], classification)
AND written_at >= coalesce($start::timestamptz, '-infinity') AND written_at < coalesce($end::timestamptz, 'infinity')
