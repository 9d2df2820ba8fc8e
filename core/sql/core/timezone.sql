SELECT timezone FROM core_dimension WHERE id = $dimension::text
