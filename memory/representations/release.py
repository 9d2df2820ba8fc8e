"""To whom each record may be released. The gate is asked, so that the list cannot drift from it."""

from collections import defaultdict
from dataclasses import replace

from disclosure.access import Access, granted_by
from disclosure.grants import grants
from disclosure.models import OWNER
from disclosure.requesters import requesters
from memory.facts.slots import viewpoint
from memory.representations.entries import read_entries
from memory.representations.snapshot import Snapshot


def release_lists(snapshot: Snapshot) -> dict[str, list[str]]:
    """By fact id. Any other requester learns only of itself, and past versions are for `owner` alone."""
    access = snapshot.view.access
    known = [OWNER] if access.is_owner else [OWNER, access.actor]
    lists = {entry.id: known.copy() for entry in snapshot.entries()}
    if access.is_owner and not snapshot.view.known_at:
        for theirs, audiences in _audiences_by_access(access):
            for slot in read_entries(viewpoint(theirs)):
                for entry in slot:
                    lists[entry.id] += audiences
    return {name: [OWNER, *sorted(parties[1:])] for name, parties in lists.items()}


def _audiences_by_access(access: Access) -> list[tuple[Access, list[str]]]:
    """Audiences with the same grants come together, since each look costs a pass over the dimension."""
    granted: dict[str, set[tuple[str, bool]]] = defaultdict(set)
    # A list of parties cannot say "for this purpose only", so such a grant does not count.
    for grant in grants(access).filter(validity__contains=access.now, purposes=[]):
        granted[grant.audience].add((grant.classification, grant.with_history))
    alike = defaultdict(list)
    for audience in {*granted, *requesters(access).values_list("audience", flat=True)} - {OWNER}:
        alike[frozenset(granted[audience])].append(audience)
    return [
        (replace(access, requester=None, readable=readable, historical=historical), audiences)
        for held, audiences in alike.items()
        for readable, historical in [granted_by(held)]
    ]
