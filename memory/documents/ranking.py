"""Fuses what is known of some passages into one order. Pure functions."""

from typing import NamedTuple

import numpy as np

from memory.documents.bm25 import Keys, Numbers


class Signals(NamedTuple):
    keys: Keys
    words: Numbers
    coverage: Numbers
    cosine: Numbers
    is_named: Numbers
    is_dated: Numbers
    asks: Numbers
    length: Numbers


def look_up(wanted: Keys, keys: Keys, values: Numbers) -> Numbers:
    """The value of each wanted key, or 0. `keys` ascend."""
    if not len(keys):
        return np.zeros(len(wanted))
    places = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    return np.where(keys[places] == wanted, values[places], 0.0)


def rank(signals: Signals, limit: int) -> list[tuple[int, float, float]]:
    relevance = np.maximum(signals.coverage, signals.cosine)
    scores = signals.words / (signals.words.max() or 1) + signals.cosine + 0.5 * signals.is_named
    best = [i for i in np.argsort(-scores) if relevance[i] > 0.3][:limit]
    return [(int(signals.keys[i]), float(scores[i]), float(relevance[i])) for i in best]
