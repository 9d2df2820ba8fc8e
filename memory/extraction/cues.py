"""What the sentence around a value shows: whom it is about, and whether it is asserted. Pure."""

import re
import tomllib
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Literal

from core.words import Token, tokenize

Person = Literal["speaker", "reader", "other"]
Place = tuple[int, int]

# Not after "Dr." or an initial.
_SENTENCE_END = re.compile(r"(?:(?<!\b\w)(?<!\b[A-Z]\w)(?<!\bMrs)(?<!\bул)\.|[!?…])[\"'”»)]*\s+|[\n。！？]")
_PAUSE = re.compile(r"[,;(—–]| - ")
_VERB = re.compile(r"is|has|had|was|does|\w{2,}(?:s|ed|ет|ит|л|ла|ся|сь)")


@cache
def _words() -> dict[str, re.Pattern[str]]:
    lists = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {name: re.compile("|".join(text.replace("*", r"\w*").split())) for name, text in lists.items()}


def is_a(kind: str, word: str) -> bool:
    """Whether a folded word is in that list of cues.toml."""
    return _words()[kind].fullmatch(word) is not None or (kind == "denial" and word.endswith("n't"))


def has(kind: str, tokens: Iterable[Token]) -> bool:
    return any(is_a(kind, token.text) for token in tokens)


class Statement:
    """The sentence of a passage in which a value stands."""

    def __init__(self, passage: str, value: Place) -> None:
        ends = [0, *(match.end() for match in _SENTENCE_END.finditer(passage)), len(passage)]
        self.start = max(end for end in ends if end <= value[0])
        self.text = passage[self.start : min(end for end in ends if end >= value[1])]
        self.value = (value[0] - self.start, value[1] - self.start)
        self.tokens = tokenize(self.text)
        before = [token for token in self.tokens if token.end <= self.value[0]]
        # What comes before the value: since the last "but", and since the clause's own subject.
        self.lead = before[self._last(before, "contrast") :]
        self.clause = self.lead[self._last(self.lead, "speaker", "reader", "someone_else") :]
        self.tail = self._tail()

    def _last(self, tokens: Sequence[Token], *kinds: str) -> int:
        found = (at for at, token in enumerate(tokens) if any(is_a(kind, token.text) for kind in kinds))
        return max(found, default=0)

    def _tail(self) -> list[Token]:
        """What follows the value, as far as its clause goes."""
        tail: list[Token] = []
        for token in (token for token in self.tokens if token.start >= self.value[1]):
            gap = self.text[tail[-1].end if tail else self.value[1] : token.start]
            if _PAUSE.search(gap) or is_a("contrast", token.text) or is_a("join", token.text):
                break
            tail.append(token)
        return tail

    @property
    def is_question(self) -> bool:
        """Not "I'm vegetarian, any ideas?", where the question is another clause."""
        rest = self.text[self.value[1] :]
        return ("?" in rest or "？" in rest) and not _PAUSE.search(rest)

    @property
    def is_doubted(self) -> bool:
        return has("doubt", self.lead + self.tail) or "'d " in self._written(self.clause)

    @property
    def is_denied(self) -> bool:
        # "Passport No 123" and "No. 5 Oak Road" deny nothing.
        is_numbered = self.text[self.value[0]].isdigit() and [t.text for t in self.clause[-1:]] == ["no"]
        return has("denial", (self.clause[:-1] if is_numbered else self.clause) + self.tail)

    @property
    def is_future(self) -> bool:
        return has("future", self.clause) or "'ll " in self._written(self.clause)

    @property
    def is_ended(self) -> bool:
        """In "I left Acme and joined Globex", the cue that is nearer to the value counts."""
        cues = [token for token in self.clause if is_a("change", token.text) or self._ends(token)]
        return any(map(self._ends, cues[-1:] + self.tail))

    def _ends(self, token: Token) -> bool:
        return is_a("end", token.text) and (self.is_denied or not is_a("end_if_denied", token.text))

    @property
    def is_left_behind(self) -> bool:
        """As in "my old number" and "moved from Leeds"."""
        is_origin = has("origin", self.clause[-1:]) and has("change", self.clause)
        return is_origin or has("former", self.clause)

    def _written(self, tokens: Sequence[Token]) -> str:
        return self.text[tokens[0].start : self.value[0]].replace("’", "'") if tokens else ""

    def person(self, topic: set[str]) -> Person | None:
        """Whom the value is said of. `topic` has the stems of the attribute's names.

        "My sister" is someone else if she is allergic, and the speaker's own if the attribute is `sibling`.
        """
        before = [token for token in self.tokens if token.end <= self.value[0]]
        marks = self._persons(before, topic)[-1:] or self._persons(self.tail, topic)[:2][-1:]
        return marks[0] if marks else None

    def _persons(self, tokens: Sequence[Token], topic: set[str]) -> list[Person]:
        persons: list[Person] = []
        for token, following in zip(tokens, [*tokens[1:], None], strict=False):
            if is_a("speaker", token.text) or is_a("speakers_own", token.text):
                persons.append("speaker")
            elif is_a("reader", token.text):
                persons.append("reader")
            elif is_a("someone_else", token.text) or (
                token.stem not in topic and (is_a("companion", token.text) or self._acts(token, following))
            ):
                persons.append("other")
        return persons

    def _acts(self, token: Token, following: Token | None) -> bool:
        """Whether it is a name that owns something or does something: "Tom's", "Tom moved"."""
        written = self.text[token.start : token.end]
        if not written[0].isupper() or token.is_stop or token.text.endswith("ly"):
            return False
        if written.endswith(("'s", "’s")):
            return True
        next_word = self.text[following.start : following.end] if following else ""
        return next_word.islower() and _VERB.fullmatch(next_word) is not None
