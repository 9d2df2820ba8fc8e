"""What a question's words find in the postings that its requester may read."""

import re
from typing import NamedTuple

from core.queries import as_json, query
from core.word_lists import WORDS_OF_TELLING, WORDS_OF_TIME
from core.words import Token, terms, tokenize
from disclosure.access import Access
from memory.documents.bm25 import Keys, Term, keys_in, weigh
from memory.documents.indexing import SPEAKER, TELLS_WHEN

_ASKS_WHEN = re.compile(
    r"\W*(when|how long|(\w+ )?(what|which) (year|month|week|day|date)"
    r"|когда|как давно|в каком (году|месяце))\b",
    re.IGNORECASE,
)
_NO_TOPIC = frozenset(terms(f"{WORDS_OF_TELLING} {WORDS_OF_TIME} may"))


class Speaker(NamedTuple):
    turns: Keys
    mentions: Keys


class Question(NamedTuple):
    # How many passages the requester reads.
    passages: int
    # Its words but for speakers' names, and its text without them.
    topics: list[Term]
    topic_text: str
    # In the order in which they are named.
    speakers: list[Speaker]
    # If it asks when, the passages that tell a time.
    telling_when: Keys


def read_question(access: Access, text: str, *, is_dated: bool) -> Question | None:
    """None if the requester reads no passage."""
    tokens = [token for token in tokenize(text) if not token.is_stop]
    words = list(dict.fromkeys(token.stem for token in tokens))
    asked = [*words, *(SPEAKER + word for word in words), *([TELLS_WHEN] if _ASKS_WHEN.match(text) else [])]
    found = query("documents/postings", {**access.parameters, "terms": as_json(asked)}, binary=True)
    if not found:
        return None
    passages, total_length, entries = found[0]
    topics, speakers = [], {}
    for word, written, spoken in zip(words, entries, entries[len(words) :], strict=False):
        # A speaker's name asks for what they said, not for the turns that greet them.
        if spoken:
            speakers[word] = Speaker(keys_in([spoken]), keys_in([written]))
        else:
            topics.append(weigh(written, passages=passages, total_length=total_length))
    # "What did Bob say in March 2021?" asks for all of it, not for the word "say".
    if (speakers or is_dated) and all(
        word in speakers or word in _NO_TOPIC or (is_dated and word.isdigit()) for word in words
    ):
        topics = []
    return Question(
        passages=passages,
        topics=topics,
        topic_text=_without([token for token in tokens if token.stem in speakers], text),
        speakers=list(speakers.values()),
        telling_when=keys_in(entries[2 * len(words) :]),
    )


def _without(tokens: list[Token], text: str) -> str:
    kept, start = [], 0
    for token in tokens:
        kept.append(text[start : token.start])
        start = token.end
    return "".join(kept) + text[start:]
