"""The baseline that most memory stores are: the value that was recorded last wins, whatever its source."""

from collections.abc import Iterator, Mapping, Sequence

from core.quoting import plain, to_json
from memory.facts.values import value_text
from memory.representations.entries import Entry
from memory.representations.snapshot import Snapshot

_RESERVED_IN_NAMES = "(),:;"


def names(snapshot: Snapshot, marks: Mapping[str, object]) -> dict[str, str]:
    """What each entity is called: its name, and its mark if it has one."""
    return {
        each.id: plain(each.name, _RESERVED_IN_NAMES) + (f" ({marks[each.id]})" if each.id in marks else "")
        for each in snapshot.subjects
    }


def flat(snapshot: Snapshot) -> Iterator[str]:
    return profile(snapshot, names(snapshot, snapshot.namesakes))


def profile(snapshot: Snapshot, called: Mapping[str, str]) -> Iterator[str]:
    for position, subject in enumerate(snapshot.subjects):
        lines = [_line(latest, called) for slot in subject.slots if (latest := _latest(slot))]
        if position == 0:
            yield from (called[subject.id], *lines)
        elif lines:
            yield from ("", called[subject.id], *lines)


def _latest(slot: Sequence[Entry]) -> list[Entry]:
    held = [entry for entry in slot if entry.in_force]
    if held and not held[0].many:
        last = max((entry.recorded_at, entry.start) for entry in held)
        held = [entry for entry in held if (entry.recorded_at, entry.start) == last]
    return list({entry.value_key: entry for entry in held}.values())


def _line(entries: Sequence[Entry], called: Mapping[str, str]) -> str:
    tied = len(entries) > 1 and not entries[0].many

    def show(entry: Entry) -> str:
        assert entry.value is not None
        text = value_text(entry.value)
        if entry.value_name:
            return called[text]
        return to_json(text) if tied else plain(text, ";")

    values = (" or " if tied else "; ").join(sorted(map(show, entries)))
    return f"{plain(entries[0].attribute, ':')}: {values}"
