"""Okapi BM25, exact, over the postings of a query's terms. A pure function."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Keys = NDArray[np.int64]
Numbers = NDArray[np.float64]

# As `indexing.ENTRY` packs it.
_ENTRY = np.dtype([("key", "<i8"), ("count", "<u2"), ("length", "<u2")])
_K1, _B = 1.2, 0.4


class Matches(NamedTuple):
    """The passages that have any of the terms, by ascending key."""

    keys: Keys
    scores: Numbers
    # The share of the query that the passage has, each term counting by its rarity.
    coverage: Numbers


def keys_in(postings: Sequence[bytes]) -> Keys:
    return np.sort(np.frombuffer(b"".join(postings), _ENTRY)["key"], kind="stable")


def bm25(postings: Sequence[bytes], *, passages: int, total_length: int) -> Matches:
    """`postings` has the entries of each term, and the totals are of the same passages."""
    entries = np.frombuffer(b"".join(postings), _ENTRY)
    if not len(entries):
        return Matches(np.empty(0, np.int64), np.empty(0), np.empty(0))
    frequencies = np.array([len(packed) // _ENTRY.itemsize for packed in postings])
    # A term that no passage has would outweigh all the others in a small dimension.
    counted = np.maximum(frequencies, 1)
    rarities = np.log1p((passages - counted + 0.5) / (counted + 0.5))
    rarity = np.repeat(rarities, frequencies)
    count = entries["count"].astype(np.float64)
    damping = _K1 * (1 - _B) + entries["length"] * (_K1 * _B * passages / max(total_length, 1))
    weights = rarity * count * (_K1 + 1) / (count + damping)
    # Each term's entries are in order already, which a stable sort only has to merge.
    order = np.argsort(entries["key"], kind="stable")
    keys = entries["key"][order]
    is_first = np.concatenate(([True], keys[1:] != keys[:-1]))
    passage = np.cumsum(is_first) - 1
    return Matches(
        keys[is_first],
        np.asarray(np.bincount(passage, weights[order]), np.float64),
        np.bincount(passage, rarity[order]) / rarities.sum(),
    )
