-- An entity `e`, as `memory.recall.mentions.Subject` reads it.
json_build_array(e.id, e.public_id, e.name, e.kind, e.aliases)
