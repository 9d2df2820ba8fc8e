"""The text being read, as the grammar's rules see it."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple
from zoneinfo import ZoneInfo

from core.time_phrases.days import Days, Unit
from core.time_phrases.tokens import Token

_NOTHING = Token("edge", 0, "", 0, 0)


class Found(NamedTuple):
    days: Days
    # The index of the first token after it.
    end: int


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    tokens: list[Token]
    today: date
    zone: ZoneInfo
    # Where "will" or the like first appears: after it, "in two weeks" is a date and not a duration.
    future_from: int

    def __getitem__(self, at: int) -> Token:
        return self.tokens[at] if 0 <= at < len(self.tokens) else _NOTHING

    def skip(self, at: int, *kinds: str) -> int:
        """Steps over one token of each kind, in this order, where there is one."""
        for kind in kinds:
            at += self[at].kind == kind
        return at

    def is_unit(self, at: int, unit: Unit) -> bool:
        return self[at].kind == "unit" and self[at].value == unit

    def is_capitalised(self, at: int) -> bool:
        return self[at] is not _NOTHING and self.text[self[at].start].isupper()

    def is_name(self, at: int) -> bool:
        """Whether this is an unknown word whose capital is not just the start of a sentence."""
        starts = self[at - 1].kind in ("edge", ".", "mark")
        return self[at].kind in ("word", "street") and self.is_capitalised(at) and not starts

    def touches_previous(self, at: int) -> bool:
        return at > 0 and self[at - 1].end == self[at].start

    def is_break(self, at: int) -> bool:
        """Whether what stands here cannot be a thing that the token before counts, names or does."""
        kind = self[at].kind
        return kind not in (
            "word",
            "measure",
            "label",
            "valued",
            "street",
            "unit",
            "whose",
            "number",
            "figure",
            "a",
        )
