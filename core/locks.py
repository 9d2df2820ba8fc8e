"""Who waits for whom. Every lock is held until its transaction ends; readers take none."""

from zoneinfo import ZoneInfo

from core.errors import NotFound
from core.queries import query


def lock_dimension(dimension: str, *, shared: bool = False) -> ZoneInfo:
    """Returns the dimension's time zone, which cannot change while the lock is held.

    Writers of a single fact share the lock and then lock their entity. Any other writer holds it alone,
    so no two writers ever take row locks in opposite orders.
    """
    query("core/lock", {"dimension": dimension}, shared=shared)
    for row in query("core/timezone", {"dimension": dimension}):
        return ZoneInfo(row.timezone)
    raise NotFound("There is no such dimension.")


def lock_everything() -> None:
    """For edits to what all dimensions share."""
    query("core/lock", {}, everything=True)
