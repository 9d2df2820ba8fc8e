"""Gathers the passages that are worth ranking, and what is known of each. All of it is behind the gate."""

from collections.abc import Iterable
from datetime import timedelta
from typing import TYPE_CHECKING

import numpy as np

from core.local_models.embedder import as_literal, embedder_name
from core.periods import Span
from core.queries import as_json, query
from core.words import terms
from disclosure.access import Access
from memory.documents.bm25 import Keys, Matches, bm25, keys_in
from memory.documents.indexing import SPEAKER
from memory.documents.models import POSITION_BITS
from memory.documents.ranking import Signals, look_up

if TYPE_CHECKING:
    from core.local_models.bert import Floats

CANDIDATE = np.dtype([("key", ">i8"), ("cosine", ">f4"), ("length", ">i2"), ("asks", "?"), ("dated", "?")])
# Up to this many passages, every vector is compared. Beyond, only those with the nearest sketches.
EXACT_UP_TO = 10_000
SHORTLIST = 1_000
_FEWEST_SEEDS = 30
_OF_THE_PERIOD = 200
# People tell of a thing some days after it happened.
_TOLD_WITHIN = timedelta(days=7)


def gather(
    access: Access, text: str, vector: "Floats | None", within: Span | None, limit: int
) -> Signals | None:
    """None if there is no candidate."""
    words = list(dict.fromkeys(terms(text)))
    asked = as_json(words + [SPEAKER + word for word in words])
    found = query("documents/postings", {**access.parameters, "terms": asked})
    if not found:
        return None
    passages, total_length, entries = found[0]
    written, spoken = entries[: len(words)], entries[len(words) :]
    # A speaker's name asks for what they said, not for the turns that greet them.
    topics = [postings for postings, name in zip(written, spoken, strict=True) if len(postings) >= len(name)]
    matches = bm25(topics, passages=passages, total_length=total_length)
    by_named = keys_in(spoken)
    seeds = max(_FEWEST_SEEDS, limit)
    matched = _best(matches, by_named, seeds) if topics else _newest(written + spoken, seeds)
    (row,) = query(
        "documents/candidates",
        {
            **access.parameters,
            "matched": as_array(matched.tolist()),
            "vector": None if vector is None else as_literal(vector),
            "embedder": embedder_name(),
            "seeds": seeds,
            "shortlist": max(SHORTLIST, 4 * seeds),
            "start": within and within.start,
            "end": within and within.end and within.end + _TOLD_WITHIN,
            "of_the_period": _OF_THE_PERIOD,
        },
        vector=vector is not None,
        sketched=passages > EXACT_UP_TO,
        dated=within is not None,
        bits=str(POSITION_BITS),
    )
    if row.packed is None:
        return None
    rows = np.frombuffer(row.packed, CANDIDATE)
    rows = rows[np.argsort(rows["key"], kind="stable")]
    keys = rows["key"].astype(np.int64)
    is_named = look_up(keys, by_named, np.ones(len(by_named)))
    # A question that names only a speaker or a time is covered by all that was said by them, or then.
    covered_anyway = is_named if words else rows["dated"].astype(np.float64)
    return Signals(
        keys=keys,
        words=look_up(keys, matches.keys, matches.scores),
        coverage=look_up(keys, matches.keys, matches.coverage) if topics else covered_anyway,
        cosine=np.nan_to_num(rows["cosine"].astype(np.float64)),
        is_named=is_named,
        is_dated=rows["dated"].astype(np.float64),
        asks=rows["asks"].astype(np.float64),
        length=rows["length"].astype(np.float64),
    )


def as_array(keys: Iterable[int]) -> str:
    """As PostgreSQL reads it, which is quicker than psycopg's adapting of a list."""
    return "{" + ",".join(map(str, keys)) + "}"


def _best(matches: Matches, by_named: Keys, count: int) -> Keys:
    if len(matches.keys) <= count:
        return matches.keys
    return matches.keys[np.argpartition(-matches.scores, count)[:count]]


def _newest(postings: list[bytes], count: int) -> Keys:
    return keys_in(postings)[-count:]
