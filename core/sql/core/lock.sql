-- Advisory locks, so that writers who share one leave no mark on the dimension's row.
{% if everything %}
SELECT pg_advisory_xact_lock(1464098865, 0)
{% else %}
SELECT pg_advisory_xact_lock_shared(1464098865, 0) AS install,
       pg_advisory_xact_lock{% if shared %}_shared{% endif %}(hashtextextended($dimension::text, 1464098865))
{% endif %}
