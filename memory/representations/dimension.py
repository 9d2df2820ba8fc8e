"""Explicit records, one JSON object a line, and the two ablations that leave fields out of them."""

from collections.abc import Collection, Iterator
from typing import Any

from core.quoting import to_json, word
from memory.representations.entries import Citation, Entry
from memory.representations.snapshot import Snapshot

_PROVENANCE = ("source",)
_INTERVALS = (
    "valid_from",
    "valid_to",
    "stated_valid_to",
    "paused",
    "ended_by",
    "never_in_force",
    "not_in_force",
)


def dimension(snapshot: Snapshot) -> Iterator[str]:
    return _lines(snapshot, without=())


def without_provenance(snapshot: Snapshot) -> Iterator[str]:
    return _lines(snapshot, without=_PROVENANCE)


def without_intervals(snapshot: Snapshot) -> Iterator[str]:
    return _lines(snapshot, without=_INTERVALS)


def _lines(snapshot: Snapshot, without: Collection[str]) -> Iterator[str]:
    yield snapshot.dateline
    if without != _PROVENANCE:
        yield f"Policy {word(snapshot.policy_id)}: {snapshot.policy}"
        yield from ("", "Sources:")
        yield from (to_json(_source(source)) for source in snapshot.sources)
    yield from ("", "Entities:")
    for subject in snapshot.subjects:
        described = {"id": subject.id, "name": subject.name, "kind": subject.kind, "aliases": subject.aliases}
        yield to_json(_given(described))
    if snapshot.many_valued:
        yield from ("", f"Attributes that hold several values at once: {to_json(snapshot.many_valued)}")
    yield from ("", "Records:")
    for entry in snapshot.entries():
        yield to_json({name: value for name, value in record(entry).items() if name not in without})


def _given(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}


def _source(source: Citation) -> dict[str, Any]:
    return _given({"id": source.id, "kind": source.kind, "tier": source.tier})


def record(entry: Entry) -> dict[str, Any]:
    return {
        "id": entry.id,
        "entity": entry.entity,
        "attribute": entry.attribute,
        "value": entry.value,
        "valid_from": entry.valid_from,
        "valid_to": entry.valid_to,
        "source": entry.source.id or {"kind": entry.source.kind},
        "recorded_at": entry.recorded,
    } | _given(
        {
            "value_name": entry.value_name,
            "change": entry.change,
            "temporary": entry.temporary,
            "replaces": entry.replaces,
            "cancels": entry.value is None and [target.id for target in entry.targets],
            "ended_by": entry.ended_by,
            "stated_valid_to": entry.overruled_end,
            "paused": [{"from": start or None, "to": end} for start, end in entry.pauses],
            "never_in_force": entry.status == "void",
            "not_in_force": entry.status == "lapsed",
        }
    )
