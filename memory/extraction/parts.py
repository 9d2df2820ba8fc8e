"""Cutting a document into what a model reads at a time."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

# With the instructions and the answer, a part fits a context of 8,192 tokens.
PART_CHARACTERS = 2000


class Said(NamedTuple):
    """A passage, as extraction needs it."""

    position: int
    id: str
    speaker: str | None
    text: str


Part = list[Said]


def parts_of(passages: Iterable[Said]) -> Iterator[Part]:
    part: Part = []
    size = 0
    for passage in passages:
        length = len(passage.text) + len(passage.speaker or "")
        if part and size + length > PART_CHARACTERS:
            yield part
            part, size = [], 0
        part.append(passage)
        size += length
    if part:
        yield part
