"""Chronological prose: one sentence for each fact, with no fact ids and no policy."""

from collections.abc import Iterator, Mapping

from core.quoting import to_json, word
from memory.facts.values import value_text
from memory.representations.entries import Entry
from memory.representations.naive import names, profile
from memory.representations.snapshot import Snapshot, Subject


def notes(snapshot: Snapshot) -> Iterator[str]:
    yield snapshot.dateline
    introduced = names(snapshot, {subject.id: word(subject.id) for subject in snapshot.subjects})
    for subject in snapshot.subjects:
        yield _introduction(subject, introduced[subject.id])
    yield ""
    called = _called(snapshot)
    for entry in sorted(snapshot.entries(), key=lambda entry: (entry.start, entry.recorded_at)):
        yield " ".join((_statement(entry, called), *_afterwards(entry)))


def notes_with_profile(snapshot: Snapshot) -> Iterator[str]:
    yield from notes(snapshot)
    yield from ("", "Summary of current values:", "")
    yield from profile(snapshot, _called(snapshot))


def _called(snapshot: Snapshot) -> dict[str, str]:
    return names(snapshot, {name: word(name) for name in snapshot.namesakes})


def _introduction(subject: Subject, name: str) -> str:
    kind = word(subject.kind or "entity")
    aliases = f", also called {' and '.join(map(to_json, subject.aliases))}" if subject.aliases else ""
    return f"{name} is {'an' if kind[0] in 'aeiou' else 'a'} {kind}{aliases}."


def _period(start: str | None, end: str | None) -> str:
    return " ".join(f"{lead} {date}" for lead, date in (("from", start), ("until", end)) if date)


def _statement(entry: Entry, called: Mapping[str, str]) -> str:
    period = _period(entry.valid_from, entry.stated_valid_to)
    opening = f"{period[0].upper()}{period[1:]}, the" if period else "The"
    source = f"{word(entry.source.id) if entry.source.id else 'a source'} ({word(entry.source.kind)})"
    slot = f"{word(entry.attribute)} of {called[entry.entity]}"
    return f"{opening} {slot} {_predicate(entry)}, according to {source} on {entry.recorded}."


def _predicate(entry: Entry) -> str:
    if entry.value is None:
        meant = [entry.named] if entry.named else entry.targets
        was = " and ".join(dict.fromkeys(_value(each) for each in meant if each.value is not None))
        return f"is {'suspended' if entry.temporary else 'cancelled'}{f' (it was {was})' if was else ''}"
    if entry.many:
        return f"includes {_value(entry)}"
    return (
        f"{'is temporarily' if entry.temporary else 'changes to' if entry.change else 'is'} {_value(entry)}"
    )


def _value(entry: Entry) -> str:
    assert entry.value is not None
    text = value_text(entry.value)
    return f"{to_json(entry.value_name)} ({word(text)})" if entry.value_name else to_json(text)


def _afterwards(entry: Entry) -> Iterator[str]:
    """What other facts did to it, kept apart from what its source said."""
    if entry.status == "void":
        yield "It never takes effect."
    elif entry.valid_to != entry.stated_valid_to:
        yield f"It holds until {entry.valid_to}."
    elif entry.status == "lapsed":
        yield "It does not hold now."
    for pause in entry.pauses:
        yield f"It is interrupted {_period(*pause)}."
