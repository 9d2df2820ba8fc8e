"""Cuts a document into passages: short enough for one vector to stand for, long enough to quote."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

LONGEST = 800
# A heading or a list item says little alone, so a paragraph shorter than this joins the next.
_SHORTEST = 120

_PARAGRAPH_END = re.compile(r"\n[^\S\n]*\n")
# Not after an initial or a title such as "Dr".
_SENTENCE_END = re.compile(r"(?<!\b[A-ZА-Я])(?<!\b[A-Z][a-z])[.!?…][\"'”»)]*\s|[。！？\n]")
# From the best place for a cut to the worst.
_CUTS = [_SENTENCE_END, re.compile(r"[.,;:]\s|[，、；]"), re.compile(r"\s")]
_VISIBLE = re.compile(r"\S")


class Piece(NamedTuple):
    id: str
    speaker: str | None
    text: str


def split_document(text: str | None, turns: Sequence[Mapping[str, Any]] | None) -> list[Piece]:
    if turns is None:
        parts = _split(text or "", at_paragraphs=True)
        return [Piece(str(number), None, part) for number, part in enumerate(parts, 1)]
    chosen = {turn.get("id") for turn in turns}
    pieces = []
    for number, turn in enumerate(turns, 1):
        default = str(number)
        while default in chosen:
            default = f"0{default}"
        parts = _split(turn["text"], at_paragraphs=False)
        pieces += [Piece(turn.get("id") or default, turn["speaker"], part) for part in parts]
    return pieces


def _split(text: str, *, at_paragraphs: bool) -> Iterator[str]:
    text, start = text.rstrip(), 0
    while visible := _VISIBLE.search(text, start):
        start = visible.start()
        end = _end_of_passage(text, start, at_paragraphs)
        yield text[start:end].rstrip()
        start = end


def _end_of_passage(text: str, start: int, at_paragraphs: bool) -> int:
    if at_paragraphs and (gap := _PARAGRAPH_END.search(text, start + _SHORTEST, start + LONGEST)):
        return gap.end()
    if len(text) - start <= LONGEST:
        return len(text)
    # Never so late that a scrap is left.
    latest = min(start + LONGEST, len(text) - _SHORTEST)
    for cut in _CUTS:
        if ends := [match.end() for match in cut.finditer(text, start + _SHORTEST, latest)]:
            return ends[-1]
    return latest
