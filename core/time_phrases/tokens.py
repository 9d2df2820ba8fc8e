"""Cuts text into tokens of the kinds that the lexicon and the shapes of numbers give."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from core.time_phrases.lexicon import IDIOMS, WORDS

# A figure is taken whole, with all that is glued to it, so that no part of "555-2021", "4,2" or
# "BA2021" is ever looked at alone.
_PIECE = re.compile(
    r"(?P<figure>\d{4}-\d\d-\d\dT[\d:.]*\d(?:Z|[+-]\d\d:?\d\d)?|\d\w*(?:[-–/.,:]\d\w*)*(?:['’]s\b|-[а-я]{1,3}\b)?)"
    r"|[^\W\d]\w*|['’](?:s|ll)\b|\S"
)
_NUMBER = re.compile(r"(\d{1,4})(гг?|ad)?", re.ASCII)
_ORDINAL = re.compile(r"(\d{1,2})(?:st|nd|rd|th|-?(?:о?го|о?е|о?м|о?й|ый|а?я|му|ю))", re.ASCII)
_DECADE = re.compile(r"(\d0|[12]\d\d0)(?:'?s|-?ы?х|-ые)|([4-9]0|[12]\d\d0)-?е", re.ASCII)
_YEAR_WITH_ENDING = re.compile(r"(\d{4})-?(?:о?м|го|й|му)", re.ASCII)
_DATE = re.compile(
    r"(\d{4}([-/.])\d\d?\2\d\d?(?:t.+)?|\d\d?([-/.])\d\d?\3\d{4}|\d\d?/\d\d?/\d\d|\d\d\.\d\d\.\d\d"
    r"|(?:19|20)\d\d-(?:0\d|1[0-2])|(?:\d\d?/|\d\d\.)(?:19|20)\d\d)г?",
    re.ASCII,
)
# Figures that are two things: "2010-2012", "2010/11", "5-7", and the "5,2021" of a missing space.
_PAIR = re.compile(
    r"(\d{4})([-–/])(\d{4}|\d\d)(?:гг?)?|(\d\d?)([-–])(\d\d?)|(\d\d?(?:st|nd|rd|th)?)(,)(\d{4})", re.ASCII
)
_LONGEST_IDIOM = max(map(len, IDIOMS))
_IDIOM_STARTS = {words[:2] for words in IDIOMS}


class Token(NamedTuple):
    kind: str
    value: int
    # In lower case.
    word: str
    start: int
    end: int


def tokenize(text: str) -> list[Token]:
    tokens: list[Token] = []
    for piece in _PIECE.finditer(text):
        word = piece[0].lower().replace("ё", "е").replace("’", "'")
        if piece.lastgroup:
            tokens += _figure(word, *piece.span())
        else:
            kind, value = WORDS.get(word) or ("word" if word[0].isalpha() else "mark", 0)
            tokens.append(Token(kind, value, word, *piece.span()))
    return list(_joined(tokens))


def _figure(word: str, start: int, end: int) -> list[Token]:
    for kind, shape in (("number", _NUMBER), ("decade", _DECADE), ("ordinal", _ORDINAL)):
        if match := shape.fullmatch(word):
            return [Token(kind, int(match[1] or match[2]), word, start, end)]
    if match := _YEAR_WITH_ENDING.fullmatch(word):
        return [Token("number", int(match[1]), word, start, end)]
    if match := _DATE.fullmatch(word):
        return [Token("date", 0, match[1], start, end)]
    if match := _PAIR.fullmatch(word):
        left, mark, right = filter(None, match.groups())
        cut = start + len(left)
        between = Token("," if mark == "," else "-", 0, mark, cut, cut + 1)
        return [*_figure(left, start, cut), between, *_figure(right, cut + 1, end)]
    return [Token("figure", 0, word, start, end)]


def _joined(tokens: list[Token]) -> Iterator[Token]:
    """Makes one token of "as of" and of "twenty-first"."""
    words = tuple(token.word for token in tokens)
    at = 0
    while at < len(tokens):
        token, size = tokens[at], 1
        if words[at : at + 2] in _IDIOM_STARTS:
            for length in range(min(_LONGEST_IDIOM, len(words) - at), 1, -1):
                if meaning := IDIOMS.get(idiom := words[at : at + length]):
                    token, size = Token(*meaning, " ".join(idiom), token.start, token.end), length
                    break
        elif token.kind == "tens":
            token = token._replace(kind="count")
            step = 2 if words[at + 1 : at + 2] == ("-",) else 1
            for ones in tokens[at + step : at + step + 1]:
                if ones.kind in ("count", "ordinal") and ones.value < 10:
                    token, size = token._replace(kind=ones.kind, value=token.value + ones.value), step + 1
        yield token if size == 1 else token._replace(end=tokens[at + size - 1].end)
        at += size
