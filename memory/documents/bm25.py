"""Okapi BM25, exact, over the postings of a query's terms. Pure functions."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Keys = NDArray[np.int64]
Numbers = NDArray[np.float64]
Flags = NDArray[np.bool_]

# As `indexing.ENTRY` packs it.
_ENTRY = np.dtype([("key", "<i8"), ("count", "<u2"), ("length", "<u2")])
# A low b, since passages are cut to similar lengths and the short ones are mostly small talk.
_K1, _B = 1.2, 0.4


class Term(NamedTuple):
    """The passages that have a term, by ascending key, and what it adds to the score of each."""

    keys: Keys
    weights: Numbers
    rarity: float


def weigh(postings: bytes, *, passages: int, total_length: int) -> Term:
    """The totals are of the same passages as the postings were taken from."""
    entries = _unpack(postings)
    # A term that no passage has would outweigh all the others in a small dimension.
    frequency = max(len(entries), 1)
    rarity = float(np.log1p((passages - frequency + 0.5) / (frequency + 0.5)))
    count = entries["count"]
    damping = _K1 * (1 - _B) + entries["length"] * (_K1 * _B * passages / max(total_length, 1))
    return Term(entries["key"].copy(), count * (rarity * (_K1 + 1)) / (count + damping), rarity)


def keys_in(postings: Sequence[bytes]) -> Keys:
    keys: Keys = _unpack(b"".join(postings))["key"].copy()
    return keys


def total_scores(terms: Sequence[Term]) -> tuple[Keys, Numbers]:
    """Of every passage that has any of the terms, of which there is at least one."""
    keys = np.concatenate([term.keys for term in terms])
    # Each term's keys are in order already, so a stable sort has only to merge them.
    order = keys.argsort(kind="stable")
    keys, weights = keys[order], np.concatenate([term.weights for term in terms])[order]
    starts = run_starts(keys)
    return keys[starts], np.add.reduceat(weights, starts)


def run_starts(keys: Keys) -> Keys:
    """Where each run of equal keys starts."""
    is_first = np.ones(len(keys), np.bool_)
    is_first[1:] = keys[1:] != keys[:-1]
    return is_first.nonzero()[0]


def among(wanted: Keys, keys: Keys) -> Flags:
    """`keys` ascend."""
    return keys.searchsorted(wanted, "right") > keys.searchsorted(wanted)


def weights_of(wanted: Keys, term: Term) -> Numbers:
    if not len(term.keys):
        return np.zeros(len(wanted))
    places = term.keys.searchsorted(wanted)
    weights: Numbers = term.weights.take(places, mode="clip") * (
        term.keys.take(places, mode="clip") == wanted
    )
    return weights


def _unpack(postings: bytes) -> NDArray[Any]:
    entries = np.frombuffer(postings, _ENTRY)
    # The index gives them in order, but no statement promises that.
    keys = entries["key"]
    return entries[keys.argsort(kind="stable")] if (keys[1:] < keys[:-1]).any() else entries
