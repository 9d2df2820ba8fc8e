"""All that `dimension` holds, one short row a fact, each marked with its standing."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby

from core.quoting import plain, to_json, word
from memory.facts.values import value_text
from memory.representations.entries import Citation, Entry
from memory.representations.snapshot import Snapshot, Subject

_LEGEND = "Rows: id|attribute|value|from..to|source|status. *=change, ~=temporary change, @=recorded on."
_STATUSES = {"void": "never in force", "lapsed": "not in force", "cancellation": "cancellation, no effect"}


def compact(snapshot: Snapshot) -> Iterator[str]:
    yield snapshot.dateline
    yield f"{word(snapshot.policy_id)}: {snapshot.policy}"
    yield _LEGEND
    usual = _usual_dates(snapshot)
    for (tier, kind), sources in groupby(snapshot.sources, lambda source: (source.tier, source.kind)):
        yield f"Tier {tier} {word(kind)}: {', '.join(f'{_source(each)}@{usual[each]}' for each in sources)}"
    if snapshot.many_valued:
        yield f"Several values at once: {', '.join(map(word, snapshot.many_valued))}"
    for subject in snapshot.subjects:
        yield _heading(subject)
        yield from (_row(entry, usual[entry.source]) for slot in subject.slots for entry in slot)


def _usual_dates(snapshot: Snapshot) -> dict[Citation, str]:
    """A source mostly says all that it has to say on one day, which is then written once."""
    dates: dict[Citation, Counter[str]] = defaultdict(Counter)
    for entry in snapshot.entries():
        dates[entry.source][entry.recorded] += 1
    return {source: counted.most_common(1)[0][0] for source, counted in dates.items()}


def _source(source: Citation) -> str:
    return word(source.id) if source.id else f"({word(source.kind)})"


def _heading(subject: Subject) -> str:
    kind = f" ({word(subject.kind)})" if subject.kind else ""
    aliases = "".join(f", aka {plain(alias, '(),|')}" for alias in subject.aliases)
    return f"#{word(subject.id)} {plain(subject.name, '(),|')}{kind}{aliases}"


def _row(entry: Entry, usual_date: str) -> str:
    mark = "~" if entry.temporary else "*" if entry.change else ""
    source = _source(entry.source) + ("" if entry.recorded == usual_date else f"@{entry.recorded}")
    fields = (
        word(entry.id) + mark,
        word(entry.attribute),
        _value(entry),
        _period(entry),
        source,
        _status(entry),
    )
    return "|".join(fields)


def _value(entry: Entry) -> str:
    if entry.value is None:
        return ""
    text = value_text(entry.value)
    return f"{plain(entry.value_name, '|#')} #{word(text)}" if entry.value_name else plain(text, "|#")


def _period(entry: Entry) -> str:
    stated = f" (stated ..{entry.overruled_end})" if entry.overruled_end else ""
    pauses = "".join(f" except {start}..{end}" for start, end in entry.pauses)
    return f"{entry.valid_from or ''}..{entry.valid_to or ''}{stated}{pauses}"


def _status(entry: Entry) -> str:
    targets = [target.id for target in entry.targets]
    if entry.value is None and targets:
        marks = [f"{'suspends' if entry.temporary else 'cancels'} {' '.join(map(word, targets))}"]
    elif entry.loses_to:
        marks = [f"loses to {word(entry.loses_to)}"]
    elif entry.ended_by and entry.status == "ended":
        marks = [f"ended by {word(entry.ended_by)}"]
    else:
        marks = [_STATUSES.get(entry.status, entry.status)]
    if entry.ended_by and entry.status != "ended":
        marks.append(f"{'' if entry.status == 'void' else 'to be '}ended by {word(entry.ended_by)}")
    if entry.replaces and not (entry.value is None and targets == [entry.replaces]):
        marks.append(f"replaces {to_json(entry.replaces)}")
    return ", ".join(marks)
