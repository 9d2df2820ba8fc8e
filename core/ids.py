"""Generated ids: short enough for a model to cite, and telling nothing about counts."""

import json
import os
from collections.abc import Set
from hashlib import blake2b

# Crockford's base 32 has no letters that are mistaken for digits.
_ALPHABET = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ" * 8


def random_ids(prefix: str, count: int, *, but: Set[str]) -> set[str]:
    ids: set[str] = set()
    while missing := count - len(ids):
        letters = os.urandom(7 * missing).translate(_ALPHABET).decode()
        ids |= {f"{prefix}-{letters[start : start + 7]}" for start in range(0, len(letters), 7)} - but
    return ids


def derived_id(prefix: str, *content: str | None) -> str:
    """The same id for the same content. Longer than a random one, because a collision has no retry."""
    digest = blake2b(json.dumps(content).encode(), digest_size=10).digest()
    return f"{prefix}-{digest.translate(_ALPHABET).decode()}"
