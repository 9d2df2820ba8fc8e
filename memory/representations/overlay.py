"""JSON Lines in the Vercy Governance Overlay, at level 3."""

from collections.abc import Iterator
from typing import Any

from core.quoting import to_json
from disclosure.models import OWNER
from memory.representations.dimension import record
from memory.representations.entries import Entry
from memory.representations.release import release_lists
from memory.representations.snapshot import Snapshot

# The overlay has an open end but no open start. This day is before any that a fact can state.
OPEN_START = "0001-01-01"

# Only they can edit what an attribute or the policy means.
_ACCOUNTABLE = {"concept_owner": OWNER, "owner_role": "write tier 1"}


def overlay(snapshot: Snapshot) -> Iterator[str]:
    yield to_json(_policy(snapshot))
    names = {subject.id: subject.name for subject in snapshot.subjects}
    release_to = release_lists(snapshot)
    for entry in snapshot.entries():
        yield to_json(_fact(entry, names[entry.entity]) | {"release_to": release_to[entry.id]})


def _policy(snapshot: Snapshot) -> dict[str, Any]:
    return {
        "record_id": f"policy:{snapshot.policy_id}",
        "conflict_policy": snapshot.policy,
        "applies_to": ["which value an entity's concept of cardinality one has on a date"],
        "does_not_apply_to": ["concepts of cardinality many", "who may read a record"],
        "valid_from": OPEN_START,
        "valid_to": None,
        "timezone": snapshot.view.access.zone.key,
        "source": f"/api/v1/policies/{snapshot.policy_id}",
        **_ACCOUNTABLE,
    }


def _fact(entry: Entry, entity_name: str) -> dict[str, Any]:
    fields = record(entry)
    line = {"record_id": fields.pop("id"), "concept": fields.pop("attribute"), **fields} | {
        "valid_from": entry.valid_from or OPEN_START,
        "source": entry.source.id or "withheld",
        "source_kind": entry.source.kind,
        "source_tier": entry.source.tier,
        "entity_name": entity_name,
        "cardinality": "many" if entry.many else "one",
        **_ACCOUNTABLE,
    }
    if not entry.source.id:
        line["source_withheld"] = True
    # The field holds one id. Any others that the change ended name it in their `ended_by`.
    if ended := [target.id for target in entry.targets if target.ended_by == entry.id]:
        line["supersedes"] = ended[-1]
    return line
