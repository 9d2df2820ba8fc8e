"""Loads a table of facts: one statement a row."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from core.errors import BadItems, Invalid, Problem
from core.inputs import parse
from disclosure.access import Access
from memory.facts.drafts import Draft, Drafter
from memory.facts.recorder import Recorder
from memory.facts.statements import Statement
from memory.imports.delimited import Row, read_rows
from memory.imports.progress import MOST_PROBLEMS, ROWS_AT_A_TIME, Progress, by_line
from memory.imports.table_catalog import Part, TableCatalog, take_mentions

REQUIRED = ("attribute", "value")
COLUMNS = (
    *REQUIRED,
    "entity",
    "entity_name",
    "cardinality",
    "valid_from",
    "valid_to",
    "source",
    "source_kind",
    "recorded_at",
    "classification",
    "change",
    "replaces",
    "temporary",
)

_FLAGS = dict.fromkeys(("true", "yes", "y", "1", "x"), True) | dict.fromkeys(("false", "no", "n", "0"), False)
_OPEN_ENDS = {"present", "now", "current", "ongoing"}


def load_table(*, access: Access, lines: Iterable[str], progress: Progress) -> None:
    """Inside the caller's transaction, which it must roll back if this raises."""
    recorder = Recorder(access, importing=True)
    catalog = TableCatalog(recorder.access)
    problems: dict[int, Problem] = {}
    rows = read_rows(lines, required=REQUIRED, known=COLUMNS)

    # Three parts are under way at once: one is stored while the next is drafted and a third is read.
    drafts: dict[int, Draft] = {}
    part = _read_part(rows, problems)
    drafter: Drafter | None = None

    def prepare() -> None:
        """Rebinding frees the objects of earlier parts, which is thus done while the server works too."""
        nonlocal drafts, part, drafter
        if drafter:
            try:
                drafts = drafter.drafts()
            except BadItems as bad:
                drafts = {}
                problems.update(bad.problems)
            drafter, part = None, _read_part(rows, problems)

    while (drafts or part) and len(problems) < MOST_PROBLEMS:
        drafter = Drafter(recorder.access, catalog.settle(part, problems) if part else {})
        count = len(drafts)
        repeats = recorder.store(drafts, prepare)
        progress.advance(rows=count, added=count - len(repeats))
        prepare()
    if problems:
        raise by_line(BadItems(problems))
    try:
        recorder.finish()
    except BadItems as bad:
        raise by_line(bad) from None


def _read_part(rows: Iterator[tuple[int, Row | Problem]], problems: dict[int, Problem]) -> Part | None:
    """None at the end of the file."""
    statements, mentions = {}, []
    line = None
    for line, row in islice(rows, ROWS_AT_A_TIME):
        try:
            if isinstance(row, Problem):
                raise row
            mentioned = take_mentions(row)
            statements[line] = _statement(row)
            mentions.append(mentioned)
        except Problem as problem:
            problems[line] = problem
    return None if line is None else Part(statements, mentions)


def _statement(row: dict[str, Any]) -> Statement:
    row.setdefault("value", None)
    for column in ("change", "temporary"):
        if column in row:
            if (flag := _FLAGS.get(row[column].lower())) is None:
                raise Invalid(f"{row[column]!r} is not yes or no.", field=column)
            row[column] = flag
    if "valid_to" in row and row["valid_to"].lower() in _OPEN_ENDS:
        del row["valid_to"]
    return parse(Statement, row)
