"""Finding a model's words in the text that it was given. Pure."""

import re
from collections.abc import Iterator
from itertools import takewhile

from core.words import tokenize
from memory.extraction.cues import Place, is_a

_QUOTE_MARKS = "'’‘\"“”«»"
_NAME = re.compile(r",? ([\w-]+(?: [\w-]+)*)")
_EDGES = f" \t\r\n.,;:!?…。{_QUOTE_MARKS}"


def places(words: str, text: str, within: Place | None = None) -> Iterator[Place]:
    """Where they stand as whole words. Case, spacing, quotation marks and a full stop may differ."""
    if not (bare := words.strip(_EDGES)) or len(bare) > 2 * len(text):
        return
    pieces = (
        "".join(f"[{_QUOTE_MARKS}]" if char in _QUOTE_MARKS else re.escape(char) for char in piece)
        for piece in bare.split()
    )
    matches = list(re.compile(r"\s+".join(pieces), re.IGNORECASE).finditer(text, *within or (0, len(text))))
    tokens = tokenize(text) if matches else []
    starts, ends = {token.start for token in tokens}, {token.end for token in tokens}
    for match in matches:
        start, end = match.span()
        is_whole = end in ends or not text[end - 1].isalnum() or text[end : end + 2] in ("'s", "’s")
        if is_whole and (start in starts or not text[start].isalnum()):
            yield start, end


def name_at(place: Place, text: str) -> str:
    """The name that "my sister" or "my sister Maya" stands for, if the text gives it on the spot."""
    tokens = [token for token in tokenize(text) if token.start >= place[0]]
    roles = list(takewhile(lambda t: is_a("speakers_own", t.text) or is_a("companion", t.text), tokens))
    if roles and is_a("speakers_own", roles[0].text) and (name := _NAME.match(text, roles[-1].end)):
        words = list(takewhile(lambda word: word[0].isupper() and word != "I", name[1].split()))
        if words:
            return " ".join(words)
    return text[slice(*place)]


def inflected_place(words: str, text: str, within: Place) -> Place | None:
    """Where Russian words stand in another case: "Казань" in "в Казани"."""
    wanted = [token.stem for token in tokenize(words)]
    if words.isascii() or not wanted:
        return None
    tokens = [token for token in tokenize(text) if within[0] <= token.start and token.end <= within[1]]
    for at in range(len(tokens)):
        if [token.stem for token in tokens[at : at + len(wanted)]] == wanted:
            return tokens[at].start, tokens[at + len(wanted) - 1].end
    return None
