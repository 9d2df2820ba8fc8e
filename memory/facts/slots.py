"""Slots, and the times from which a reader looks at them."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from core.errors import NotFound
from core.inputs import Input, Time
from core.periods import read_moment
from core.queries import query
from disclosure.access import Access

# The primary keys of an entity and an attribute.
Slot = tuple[int, int]

_SLOTS_AT_A_TIME = 500


class When(Input):
    at: Time | None = None
    """A date (its first moment) or a timestamp. By default, now."""
    known_at: Time | None = None
    """Answer from what the store held then. For `owner` only."""


@dataclass(frozen=True)
class Viewpoint:
    """Who looks, at which moment of the world, and with the store's knowledge of which moment."""

    access: Access
    at: datetime
    known_at: datetime | None = None

    @property
    def is_present(self) -> bool:
        return self.at == self.access.now

    def query(self, name: str, parameters: dict[str, Any], **variant: str | bool) -> list[Any]:
        if self.known_at and not self.access.is_owner:
            raise NotFound("Only the audience `owner` may ask what was known earlier.", field="known_at")
        given = {**self.access.parameters, "at": self.at, "known_at": self.known_at, **parameters}
        return query(name, given, known=self.known_at is not None, **variant)


def viewpoint(access: Access, at: str | None = None, known_at: str | None = None) -> Viewpoint:
    return Viewpoint(
        access,
        read_moment(at, access.zone, "at") if at else access.now,
        read_moment(known_at, access.zone, "known_at") if known_at else None,
    )


def walk_slots(
    view: Viewpoint,
    *,
    start: Slot = (0, 0),
    having: Literal["", "rivals", "ends"] = "",
    **only: int | None,
) -> Iterator[list[Slot]]:
    """The slots that have facts, some at a time. `only` takes the key of an entity, attribute or source."""
    narrowed = {name: True for name, key in only.items() if key is not None}
    parameters = {f"{name}_id": key for name, key in only.items()} | {"limit": _SLOTS_AT_A_TIME}
    while True:
        position = {"from_entity": start[0], "from_attribute": start[1]}
        rows = view.query("facts/list_slots", parameters | position, having=having, **narrowed)
        if rows:
            yield [(row.entity_id, row.attribute_id) for row in rows]
        if len(rows) < _SLOTS_AT_A_TIME:
            return
        start = (rows[-1].entity_id, rows[-1].attribute_id + 1)
