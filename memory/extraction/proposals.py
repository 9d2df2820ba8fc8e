"""Asking a model what some passages state. Nothing that it says is trusted yet."""

import tomllib
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field, create_model

from core.language_model.asking import ask
from core.language_model.prompts import Exchange, Prompt, wording
from core.language_model.tokens import Tokens
from core.quoting import plain, to_json
from memory.extraction.offer import Offered
from memory.extraction.parts import Part

_EXAMPLES = Path(__file__).parent / "prompts" / "extraction" / "examples.toml"
_CHARACTERS_IN_A_FACT = 20
_TYPE_HINTS = {"entity": "a name", "date": "a date", "number": "a number", "boolean": "yes or no"}


class Proposal(BaseModel):
    # The quote comes first, so that the model fills in the rest with it in view.
    quote: str
    about: str
    attribute: str
    value: str
    when: str
    status: Literal["is", "new", "was", "ended"]
    replaces: str


def propose(part: Part, offered: Sequence[Offered], tokens: Tokens) -> list[Proposal]:
    """Each once, in the model's order. Raises a `ModelFailure`."""
    lines = [_line(passage.speaker, passage.text) for passage in part]
    prompt = Prompt(
        instructions=wording("extraction/instructions", attributes=map(_described, offered)),
        exchanges=_examples(),
        question=wording("extraction/question", lines=lines),
    )
    # A small model can repeat itself until it is cut off, and then nothing of its answer can be used.
    most = 2 + sum(map(len, lines)) // _CHARACTERS_IN_A_FACT
    answer = ask(prompt, _shape(tuple(each.id for each in offered), most), tokens=tokens, max_tokens=4096)
    return list({each.model_dump_json(): each for each in answer.facts}.values())


def _line(speaker: str | None, text: str) -> str:
    """One line, so that no text can pose as another speaker's turn."""
    words = " ".join(text.split())
    return f"{plain(speaker, ':')}: {words}" if speaker else words


def _described(attribute: Offered) -> str:
    hints = [name for name in attribute.names if name.isascii() == attribute.id.isascii()][1:3]
    hints += [_TYPE_HINTS[attribute.type]] if attribute.type in _TYPE_HINTS else []
    return f"{attribute.id} ({', '.join(hints)})" if hints else attribute.id


@lru_cache(maxsize=256)
def _shape(attributes: tuple[str, ...], most: int) -> Any:
    choice: Any = Literal[attributes]
    fact = create_model("Fact", __base__=Proposal, attribute=(choice, ...))
    facts: Any = list.__class_getitem__(fact)
    return create_model("Facts", facts=(facts, Field(json_schema_extra={"maxItems": most})))


@cache
def _examples() -> list[Exchange]:
    return [
        Exchange(
            wording("extraction/question", lines=example["lines"]),
            to_json({"facts": [dict(zip(Proposal.model_fields, f, strict=True)) for f in example["facts"]]}),
        )
        for example in tomllib.loads(_EXAMPLES.read_text(encoding="utf-8"))["example"]
    ]
