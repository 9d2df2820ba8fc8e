"""Text as search sees it: words, their stems, and which of them say nothing."""

import re
from functools import lru_cache
from typing import NamedTuple
from unicodedata import combining, normalize

from Stemmer import Stemmer

from core.text import fold
from core.word_lists import IRREGULAR_FORMS, STOP_WORDS

# Thai, kana, Chinese characters and Hangul: no space marks where a word or its particle ends.
_UNSPACED = (
    "\u0e01-\u0e4e\u3041-\u3096\u30a1-\u30fa\u30fc\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7a3"
    "\uf900-\ufaff\uff66-\uff9f\U00020000-\U0002ffff"
)
# Accents written apart from their letter, and the vowel signs of Hebrew, Arabic and Indic scripts.
_MARKS = "\u0300-\u036f\u05b0-\u05bd\u064b-\u065f\u0900-\u0963\u0970-\u0dff"
_LETTERS = rf"[^\W_{_UNSPACED}]+(?:[{_MARKS}]+[^\W_{_UNSPACED}]*)*"
_WORD = re.compile(rf"([{_UNSPACED}]+)|\d+(?:[.,]\d+)+|{_LETTERS}(?:['’]{_LETTERS})*")
_CONTRACTION = re.compile(r"'(?:s|d|m|ll|re|ve)$")
_THOUSANDS = re.compile(r"\d{1,3}(?:,\d{3})+(?:\.\d+)?")
_CYRILLIC = re.compile("[а-я]")
# A stem is an index key, and a pasted blob is one long word.
_LONGEST_STEM = 64


class Token(NamedTuple):
    # Folded, and without a possessive or a contracted verb.
    text: str
    stem: str
    start: int
    end: int
    is_stop: bool


def tokenize(text: str) -> list[Token]:
    """Punctuation separates, so `vt-firmware` is two words.

    A script without spaces gives each character and each pair of characters, which overlap.
    """
    tokens = []
    for match in _WORD.finditer(text):
        start, end = match.span()
        if match[1]:
            for first in range(start, end):
                for last in range(first + 1, min(first + 2, end) + 1):
                    gram = fold(text[first:last])
                    tokens.append(Token(gram, gram, first, last, False))
        else:
            word, stem, is_stop = _read(match[0][: 4 * _LONGEST_STEM])
            tokens.append(Token(word, stem, start, end, is_stop))
    return tokens


def terms(text: str) -> list[str]:
    """The stems that are worth searching for, in order and with repeats."""
    return [token.stem for token in tokenize(text) if not token.is_stop]


@lru_cache(maxsize=65536)
def _read(written: str) -> tuple[str, str, bool]:
    word = _CONTRACTION.sub("", fold(written).replace("’", "'").replace("ё", "е"))
    return word, _stem(word)[:_LONGEST_STEM], word in STOP_WORDS or word.endswith("n't")


def _stem(word: str) -> str:
    if _THOUSANDS.fullmatch(word):
        return word.replace(",", "")
    # A stemmer must not be shared by threads, and one without a cache costs nothing to make.
    if _CYRILLIC.search(word):
        return str(Stemmer("russian", 0).stemWord(word.replace("\u0301", "")))
    if not word.isascii():
        word = "".join(letter for letter in normalize("NFD", word) if not combining(letter)) or word
    return str(Stemmer("english", 0).stemWord(IRREGULAR_FORMS.get(word, word)))
