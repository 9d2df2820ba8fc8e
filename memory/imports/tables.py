"""Loads a table of facts: one statement a row."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from core.errors import BadItems, Invalid, Problem
from core.inputs import parse
from disclosure.access import Access
from memory.facts.recorder import Recorder
from memory.facts.statements import Statement
from memory.imports.delimited import Row, read_rows
from memory.imports.progress import MOST_PROBLEMS, ROWS_AT_A_TIME, Progress, by_line
from memory.imports.table_catalog import TableCatalog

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
    for part in _parts(read_rows(lines, required=REQUIRED, known=COLUMNS)):
        rows = {line: row for line, row in part if isinstance(row, dict)}
        problems |= {line: row for line, row in part if isinstance(row, Problem)} | catalog.settle(rows)
        statements = {}
        for line, row in rows.items():
            try:
                if line not in problems:
                    statements[line] = _statement(row)
            except Problem as problem:
                problems[line] = problem
        try:
            recorded = recorder.add(statements)
        except BadItems as bad:
            problems |= bad.problems
        else:
            progress.advance(rows=len(recorded), added=sum(each.is_new for each in recorded))
        if len(problems) >= MOST_PROBLEMS:
            break
    if problems:
        raise by_line(BadItems(problems))
    try:
        recorder.finish()
    except BadItems as bad:
        raise by_line(bad) from None


def _parts(rows: Iterator[tuple[int, Row | Problem]]) -> Iterator[list[tuple[int, Row | Problem]]]:
    while part := list(islice(rows, ROWS_AT_A_TIME)):
        yield part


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
