"""The job that gives passages their vectors."""

from django.db import transaction

from core.errors import NotFound
from core.local_models.embedder import as_literal, embed, embedder_name
from core.locks import lock_dimension
from core.queries import as_json, query

_PASSAGES_AT_A_TIME = 200


def embed_some(dimension: str) -> bool:
    asked = {"dimension": dimension, "embedder": embedder_name(), "limit": _PASSAGES_AT_A_TIME}
    rows = query("documents/without_vector", asked)
    if not rows:
        return False
    vectors = embed([row.text for row in rows])
    made = {str(row.id): as_literal(vector) for row, vector in zip(rows, vectors, strict=True)}
    try:
        with transaction.atomic():
            # An edit or an erasure would lock the same passages in another order.
            lock_dimension(dimension, shared=True)
            query("documents/set_vectors", asked | {"vectors": as_json(made)})
    except NotFound:
        return False
    return len(rows) == _PASSAGES_AT_A_TIME
