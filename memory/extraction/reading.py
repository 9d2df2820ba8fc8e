"""Having the model read a document, part by part. Nothing here touches the database."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from time import monotonic

from core.language_model.failures import ModelFailure, Unanswerable
from core.language_model.tokens import Tokens
from memory.extraction.offer import Offered, relevant
from memory.extraction.parts import Part, Said, parts_of
from memory.extraction.proposals import Proposal, propose

# For one request. Sending the document again reads on.
MOST_PARTS = 10
SECONDS_TO_START_PARTS = 300


@dataclass
class Read:
    parts: list[tuple[Part, list[Proposal]]] = field(default_factory=list)
    tokens: Tokens = field(default_factory=Tokens)
    # Why some passages were not read.
    obstacles: list[str] = field(default_factory=list)


def read(passages: Sequence[Said], visible: Sequence[Offered]) -> Read:
    result = Read()
    deadline = monotonic() + SECONDS_TO_START_PARTS
    for number, part in enumerate(islice(parts_of(passages), MOST_PARTS + 1)):
        if number == MOST_PARTS or monotonic() > deadline:
            result.obstacles.append(
                f"One request reads at most {MOST_PARTS} parts, and starts none after "
                f"{SECONDS_TO_START_PARTS} seconds."
            )
            break
        offered = relevant(visible, " ".join(passage.text for passage in part))
        try:
            result.parts.append((part, propose(part, offered, result.tokens)))
        except ModelFailure as failure:
            result.obstacles.append(failure.detail)
            if not isinstance(failure, Unanswerable):
                break
    return result
