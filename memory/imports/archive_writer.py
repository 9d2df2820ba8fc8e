"""Writes a dimension as an archive."""

from collections.abc import Iterator
from itertools import chain

from core.errors import NotFound
from core.history import history_model
from core.models import Dimension, Source, SourceKind
from core.queries import as_json
from disclosure.access import Access
from memory.catalog.models import ConflictPolicy
from memory.imports.archive_extractions import extraction_lines
from memory.imports.archive_format import FORMAT, VERSION, WrittenLine, lines_of
from memory.imports.archive_head import HEAD
from memory.imports.archive_sections import SECTIONS


def write_archive(access: Access) -> Iterator[str]:
    """The lines, without their ends. Read them inside one snapshot."""
    if not access.is_owner:
        raise NotFound("Only the audience `owner` has an archive.")
    yield as_json({"format": FORMAT, "version": VERSION, "dimension": access.dimension})
    count = 0
    for line in chain(_lines(access.dimension), extraction_lines(access.dimension)):
        count += 1
        yield as_json(line)
    yield as_json({"type": "end", "lines": count})


def _lines(dimension: str) -> Iterator[WrittenLine]:
    used = {
        SourceKind: history_model(Source).objects.filter(dimension_id=dimension).values("kind_id"),
        ConflictPolicy: history_model(Dimension).objects.filter(id=dimension).values("policy"),
        Dimension: [dimension],
    }
    for kind, (model, shape) in HEAD.items():
        paths = {name: name for name in shape.model_fields if name not in ("id", "template")}
        yield from lines_of(kind, history_model(model).objects.filter(id__in=used[model]), paths, name="id")
    for kind, section in SECTIONS.items():
        versions = history_model(section.model).objects.filter(dimension_id=dimension)
        yield from lines_of(kind, versions, section.paths, at_a_time=section.at_a_time)
