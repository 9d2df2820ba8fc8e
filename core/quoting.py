"""Stored text stays text: whatever it holds, it cannot start a line or a field."""

import json
from unicodedata import normalize


def to_json(data: object) -> str:
    """One line of JSON, even to a reader that also breaks lines at U+2028 or U+0085."""
    text = json.dumps(data, ensure_ascii=False)
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else json.dumps(char)[1:-1] for char in text)


def plain(text: str, reserved: str) -> str:
    """The text as it is, or as a JSON string if it has a character that means something around it."""
    # Normalised, because a model reads a full-width bar as a bar.
    if (
        text.isprintable()
        and text == text.strip()
        and set(f'"{reserved}').isdisjoint(normalize("NFKC", text))
    ):
        return text
    return to_json(text)


def word(text: str) -> str:
    """An id, as any of the representations that are not JSON can hold it."""
    return plain(text, " ,()|@#*~")
