-- The first two tests follow from the third. They are what the index can answer.
f.ends_at > {{ at }} AND f.starts_at <= {{ at }} AND f.in_force @> {{ at }}
