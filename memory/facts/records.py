"""Facts as records, whether or not they win: one by its id, a page of them, or all."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from typing import Any

from psycopg.types.multirange import Multirange

from core.errors import Invalid, NotFound
from core.inputs import Id, Name
from core.paging import Page, PageQuery, cut_page
from core.queries import as_json, query
from disclosure.access import Access
from memory.catalog.attributes import find_attribute
from memory.catalog.entities import find_entity
from memory.catalog.sources import sources
from memory.facts.cards import FactInfo, show_fact
from memory.facts.slots import Slot, Viewpoint, viewpoint, walk_slots


@dataclass(frozen=True, slots=True)
class Record:
    slot: Slot
    fact: FactInfo
    # Equal for values that agree.
    value_key: int
    # The end that its source gave; `fact` shows the derived one.
    stated_valid_to: str | None
    start: datetime | None
    recorded_at: datetime
    # At the viewpoint's moment.
    is_in_force: bool
    # The rest are None without history. The ids may be of changes that the requester may not see.
    in_force: Multirange[datetime] | None
    ended_by: str | None
    paused_by: list[str] | None


class FactQuery(PageQuery):
    entity: Name | None = None
    attribute: Id | None = None
    source: Id | None = None
    retracted: bool = False
    """Also list retracted facts."""


def _records(
    view: Viewpoint, asked: Sequence[Sequence[Any]], given: dict[str, Any], **variant: bool
) -> list[Record]:
    parameters = {"slots": as_json(asked), "retracted": False, "source": None, "limit": None, **given}
    records = []
    for row in view.query("facts/records", parameters, **variant):
        fact = show_fact(row, view.access.zone)
        if row.ended_by and view.access.is_owner:
            fact["ended_by"] = row.ended_by
        records.append(
            Record(
                (row.entity_id, row.attribute_id),
                fact,
                row.value_key,
                row.valid_to,
                row.start,
                row.recorded_at,
                row.in_force_now,
                row.in_force,
                row.ended_by,
                row.paused_by,
            )
        )
    return records


def records_of_slots(view: Viewpoint, slots: Sequence[Slot], *, limit: int | None = None) -> list[Record]:
    """Those that are not retracted, slot by slot and in order of arrival."""
    return _records(view, slots, {"limit": limit})


def locate(access: Access, fact_ids: Iterable[str]) -> list[Any]:
    """Not gated: nothing of it may reach anyone but `owner`."""
    names = list(fact_ids)
    return query("facts/locate", {**access.parameters, "names": as_json(names)}) if names else []


def read_facts(access: Access, fact_ids: Iterable[str], *, written: bool = False) -> list[Record]:
    """Those that exist and pass the gate. A fact that it has just `written` need not be a present one."""
    asked = [(row.entity_id, row.attribute_id, row.public_id) for row in locate(access, fact_ids)]
    return read_located(access, asked, written=written)


def read_located(access: Access, asked: Sequence[tuple[int, int, str]], *, written: bool) -> list[Record]:
    return _records(viewpoint(access), asked, {}, one=True, written=written) if asked else []


def read_fact(access: Access, fact_id: str, *, written: bool = False) -> Record:
    for record in read_facts(access, [fact_id], written=written):
        return record
    raise NotFound("There is no such fact.")


def list_facts(*, access: Access, asked: FactQuery) -> Page[FactInfo]:
    found = list(islice(_matching(access, asked), asked.limit + 1))
    return cut_page(found, asked, lambda record: record.fact["id"], lambda record: record.fact)


def _matching(access: Access, asked: FactQuery) -> Iterator[Record]:
    view = viewpoint(access)
    entity = attribute = source = None
    if asked.entity:
        entity = find_entity(access, asked.entity).id
    if asked.attribute:
        attribute = find_attribute(access, asked.attribute).id
    if asked.source:
        source = sources(access).filter(public_id=asked.source).values_list("id", flat=True).first()
        if source is None:
            raise access.missing("source", asked.source, "source", lambda: " GET /sources lists them.")
    start, first = (0, 0), 0
    if asked.cursor:
        if not read_facts(access, [asked.cursor]):
            raise Invalid(
                "The fact that this page starts with is gone. Start the list again.", field="cursor"
            )
        (row,) = locate(access, [asked.cursor])
        start, first = (row.entity_id, row.attribute_id), row.id
    given = {"retracted": asked.retracted, "source": source, "limit": asked.limit + 1}
    for slots in walk_slots(view, start=start, entity=entity, attribute=attribute, source=source):
        yield from _records(view, [(*slot, first if slot == start else 0) for slot in slots], given)
