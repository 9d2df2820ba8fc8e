"""How far a load has come, and how it reports bad lines."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice

from django.db import connection

from core.errors import BadItems, Problem

ROWS_AT_A_TIME = 5000
MOST_PROBLEMS = 100


@dataclass
class Progress:
    """Counts facts."""

    report: Callable[["Progress"], None] = lambda _: None
    rows: int = 0
    added: int = 0

    def advance(self, *, rows: int, added: int) -> None:
        before = self.added
        self.rows += rows
        self.added += added
        if self.added >= ROWS_AT_A_TIME and self.added.bit_length() > before.bit_length():
            # Plans that were right for small tables, those of foreign keys too, are not as they double.
            with connection.cursor() as cursor:
                cursor.execute("DISCARD PLANS")
        self.report(self)


def by_line(bad: BadItems) -> Problem:
    first = BadItems(dict(islice(bad.problems.items(), MOST_PROBLEMS)))
    return first.located(lambda line, field: f"line {line}, {field}".rstrip(", "))
