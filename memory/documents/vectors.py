"""The job that gives passages their vectors."""

from contextlib import suppress
from typing import Any

from django.db import transaction

from core.errors import NotFound
from core.local_models.embedder import as_literal, embed, embedder_name
from core.locks import lock_dimension
from core.queries import as_json, query
from core.statistics import vacuum_if_due
from memory.documents.models import Passage, Posting

_PASSAGES_AT_A_TIME = 200


def embed_some(dimension: str) -> bool:
    asked = {"dimension": dimension, "embedder": embedder_name(), "limit": _PASSAGES_AT_A_TIME}
    rows = query("documents/without_vector", asked)
    if rows:
        _store(asked, rows)
    if len(rows) == _PASSAGES_AT_A_TIME:
        return True
    vacuum_if_due(Passage._meta.db_table, Posting._meta.db_table)
    return False


def _store(asked: dict[str, Any], rows: list[Any]) -> None:
    vectors = embed([row.text for row in rows])
    made = {str(row.id): as_literal(vector) for row, vector in zip(rows, vectors, strict=True)}
    with suppress(NotFound), transaction.atomic():
        # An edit or an erasure would lock the same passages in another order.
        lock_dimension(asked["dimension"], shared=True)
        query("documents/set_vectors", asked | {"vectors": as_json(made)})
