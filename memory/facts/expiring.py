"""What has run out, or soon will, and has no successor."""

from datetime import timedelta
from typing import Annotated

from pydantic import Field

from core.inputs import Name
from core.paging import Page, PageQuery, page_of_items
from core.periods import TICK, day_of, first_moment
from core.queries import as_json
from disclosure.access import Access
from memory.catalog.entities import find_entity
from memory.facts.cards import FactInfo, show_fact
from memory.facts.slots import viewpoint, walk_slots


class ExpiringQuery(PageQuery):
    days: Annotated[int, Field(ge=0, le=36600)] = 30
    """Also what is valid for at most this many days after today."""
    entity: Name | None = None
    expires: bool | None = None
    """If true, only attributes that are marked `expires`, such as documents and warranties."""


class ExpiringFact(FactInfo):
    expired: bool
    # From today to its last day; negative once that is past.
    days_left: int


def expiring(*, access: Access, asked: ExpiringQuery) -> Page[ExpiringFact]:
    view = viewpoint(access)
    today = day_of(access.now, access.zone)
    horizon = first_moment(today + timedelta(days=asked.days + 1), access.zone)
    entity = find_entity(access, asked.entity).id if asked.entity else None
    rows = [
        row
        for slots in walk_slots(view, having="ends", entity=entity)
        for row in view.query("facts/expiring", {"slots": as_json(slots), "horizon": horizon})
        if asked.expires in (None, row.expires)
    ]
    # Latest first: what is about to run out, or just has, matters more than what did years ago.
    rows.sort(key=lambda row: (access.now - row.ends_at, row.entity, row.attribute, row.value))
    page = page_of_items(rows, asked)
    facts = [
        ExpiringFact(
            **show_fact(row, access.zone),
            expired=row.ends_at <= access.now,
            days_left=(day_of(row.ends_at - TICK, access.zone) - today).days,
        )
        for row in page.results
    ]
    return Page(facts, page.cursor)
