"""Reads a CSV table into rows by column name, whatever its separator and whatever stands above its header."""

import csv
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice

from core.errors import Invalid, Problem, did_you_mean
from core.text import fold

Row = dict[str, str]

_SEPARATORS = ",;\t|"
_LINES_ABOVE_HEADER = 50


def snake_case(name: str) -> str:
    return "_".join(fold(name).replace("-", " ").split())


def read_rows(
    lines: Iterable[str], *, required: Collection[str], known: Collection[str]
) -> Iterator[tuple[int, Row | Problem]]:
    """Each row with the line that it starts on, and without its empty cells."""
    lines = iter(lines)
    above, header_line, separator = _find_header(lines, required)
    reader = csv.reader(chain([header_line], lines), delimiter=separator, skipinitialspace=True, strict=True)
    line = above + 1
    try:
        header = next(reader)
        columns = _columns(header, known, line)
        line = above + reader.line_num + 1
        for cells in reader:
            row = {
                column: text for column, cell in zip(columns, cells, strict=False) if (text := cell.strip())
            }
            if "" in row or (len(cells) > len(columns) and "".join(cells[len(columns) :]).strip()):
                yield (
                    line,
                    Invalid(f"A cell has no column. Put quotes around any text with {separator!r} in it."),
                )
            elif row and cells != header:
                yield line, row
            line = above + reader.line_num + 1
    except csv.Error as error:
        raise Invalid(
            f"This is not CSV ({error}). Look for a stray or unclosed quote.", field=f"line {line}"
        ) from None


def _find_header(lines: Iterator[str], required: Collection[str]) -> tuple[int, str, str]:
    """The header's names are known, so it is the line, and the separator, that yield them."""
    for above, line in enumerate(islice(lines, _LINES_ABOVE_HEADER)):
        for separator in _SEPARATORS:
            cells = {snake_case(cell.strip().strip('"')) for cell in line.split(separator)}
            if cells.issuperset(required):
                return above, line, separator
    raise Invalid(f"No header was found. A table needs a line with the columns {' and '.join(required)}.")


def _columns(header: list[str], known: Collection[str], line: int) -> list[str]:
    columns = [snake_case(cell) for cell in header]
    for cell, column in zip(header, columns, strict=True):
        if column and column not in known:
            hint = did_you_mean(column, known) or f" The columns are {', '.join(known)}."
            raise Invalid(f"Unknown column {cell!r}.{hint}", field=f"line {line}")
        if column and columns.count(column) > 1:
            raise Invalid(f"The column {column!r} is there twice.", field=f"line {line}")
    return columns
