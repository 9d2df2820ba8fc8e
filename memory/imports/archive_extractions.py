"""What an archive holds of extraction: each document's quotes and what was read, without versions."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal

from pydantic import Field

from core.errors import BadItems, Invalid
from core.inputs import Id, Input, Text
from memory.documents.models import POSITION_BITS, Document
from memory.extraction.models import Quote, Reading
from memory.extraction.quotes import quotes
from memory.facts.models import Fact

EXTRACTION = "extraction"


class ArchivedQuote(Input):
    fact: Id
    passage: Id
    text: Text


class ExtractionLine(Input):
    type: Literal["extraction"]
    # The document's.
    id: Id
    read: list[Annotated[int, Field(ge=0, lt=1 << POSITION_BITS)]]
    quotes: list[ArchivedQuote]


def extraction_lines(dimension: str) -> Iterator[dict[str, Any]]:
    readings = Reading.objects.filter(dimension_id=dimension)
    read = dict(readings.values_list("document__public_id", "passages"))
    quoted = defaultdict(list)
    for document, *quote in quotes(dimension).values_list("document__public_id", "fact", "passage", "text"):
        quoted[document].append(dict(zip(ArchivedQuote.model_fields, quote, strict=True)))
    for document in sorted(read.keys() | quoted.keys()):
        yield {"type": EXTRACTION, "id": document, "read": read.get(document, []), "quotes": quoted[document]}


def restore_extractions(lines: Mapping[int, ExtractionLine], dimension: str) -> None:
    """What is here already stays."""

    def keys(model: type[Document | Fact], names: list[str]) -> dict[str, int]:
        rows = model.objects.filter(dimension_id=dimension, public_id__in=names)
        return dict(rows.values_list("public_id", "id"))

    documents = keys(Document, [line.id for line in lines.values()])
    facts = keys(Fact, [quote.fact for line in lines.values() for quote in line.quotes])
    readings, quoted = [], []
    for number, line in lines.items():
        if line.id not in documents or any(quote.fact not in facts for quote in line.quotes):
            raise BadItems({number: Invalid("It names a document or fact that the archive lacks.")})
        of = {"dimension_id": dimension, "document_id": documents[line.id]}
        readings += [Reading(**of, passages=line.read)] if line.read else []
        quoted += [Quote(**of, **quote.model_dump()) for quote in line.quotes]
    Reading.objects.bulk_create(readings, ignore_conflicts=True)
    Quote.objects.bulk_create(quoted, ignore_conflicts=True)
