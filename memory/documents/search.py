"""Finds the passages that bear on a question."""

from datetime import datetime
from typing import TYPE_CHECKING, NamedTuple

from core import queries
from core.periods import Span
from disclosure.access import Access
from memory.documents.candidates import as_array, gather
from memory.documents.ranking import rank
from memory.facts.cards import CitedSource

if TYPE_CHECKING:
    from core.local_models.bert import Floats


class PassageHit(NamedTuple):
    id: str
    document: str
    title: str | None
    text: str
    speaker: str | None
    written_at: datetime
    source: CitedSource
    # Orders the hits of one search, and means nothing beside another's.
    score: float
    # From 0 to 1, in any search: how far it, or the talk around it, has the question's words or meaning.
    relevance: float


def search_passages(
    access: Access, *, query: str, vector: "Floats | None", within: Span | None, limit: int
) -> list[PassageHit]:
    """Best first, and already cut to those that bear on the question: cut no more by `relevance`.

    `vector` is `embed_query(query)`. `within` favours documents written then, and excludes none.
    """
    signals = gather(access, query, vector, within, limit)
    ranked = rank(signals, limit) if signals else []
    if not ranked:
        return []
    keys = as_array(key for key, _, _ in ranked)
    rows = {row.key: row for row in queries.query("documents/hits", {**access.parameters, "keys": keys})}
    hits = []
    for key, score, relevance in ranked:
        # It may have been erased or reclassified since it was ranked.
        if row := rows.get(key):
            source = CitedSource(kind=row.kind, tier=row.tier)
            hits.append(
                PassageHit(
                    id=row.public_id,
                    document=row.document,
                    title=row.title or None,
                    text=row.text,
                    speaker=row.speaker,
                    written_at=row.written_at,
                    source={"id": row.source, **source} if row.source else source,
                    score=score,
                    relevance=relevance,
                )
            )
    return hits
