"""A change may replace only a value that its slot has."""

from collections import defaultdict
from collections.abc import Mapping

from core.errors import BadItems, Invalid, Problem
from core.queries import as_json
from disclosure.access import Access
from memory.facts.drafts import Draft
from memory.facts.records import records_of_slots
from memory.facts.slots import viewpoint

_MOST_LISTED = 50


def unmatched(access: Access, drafts: Mapping[int, Draft]) -> dict[int, Draft]:
    """Those whose `replaces` is a value that no stored fact of the slot has."""
    by_value = {position: draft for position, draft in drafts.items() if "replaces_key" in draft.row}
    if not by_value:
        return {}
    keys = defaultdict(list)
    for draft in by_value.values():
        keys[draft.slot].append(draft.row["replaces_key"])
    slots = as_json([(*slot, its) for slot, its in keys.items()])
    missing = set(viewpoint(access).query("facts/unmatched", {"slots": slots}, gated=not access.is_owner))
    return {p: draft for p, draft in by_value.items() if (*draft.slot, draft.row["replaces_key"]) in missing}


def refuse_unmatched(access: Access, drafts: Mapping[int, Draft]) -> None:
    if missing := list(unmatched(access, drafts).items())[:_MOST_LISTED]:
        raise BadItems({position: _problem(access, draft) for position, draft in missing})


def _problem(access: Access, draft: Draft) -> Problem:
    records = records_of_slots(viewpoint(access), [draft.slot], limit=10_000)
    # The draft is stored by now, but is about to be rolled back.
    others = [record for record in reversed(records) if record.fact["id"] != draft.row["public_id"]]
    values = list({r.value_key: r.fact["value"] for r in others if r.fact["value"] is not None}.values())
    listed = ", ".join(map(repr, values[:_MOST_LISTED])) or "none"
    return Invalid(
        f"{draft.row['replaces']!r} is no value or fact's id in this slot. Its values are: {listed}.",
        field="replaces",
        values=values[:_MOST_LISTED],
    )
