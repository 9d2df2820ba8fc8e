SELECT permits($granted::text[], $main::text, $other::text) AS permitted
