"""When two texts are the same."""

from unicodedata import normalize


def fold(text: str) -> str:
    """The form in which values and names are compared: NFKC, case folded, spaces folded."""
    if text.isascii():
        return " ".join(text.lower().split())
    # Case folding can undo normalisation, so normalise on both sides of it.
    return " ".join(normalize("NFKC", normalize("NFKC", text).casefold()).split())
