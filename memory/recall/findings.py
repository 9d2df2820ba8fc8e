"""What slots hold at the time asked. Resolution decides each value; this only picks among its periods."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import groupby
from typing import Literal
from zoneinfo import ZoneInfo

from core.periods import TICK, Span, read_span, read_stamp, show_end, show_start
from memory.facts.cards import FactInfo, show_fact
from memory.facts.resolution import Resolution, Rule, leading_facts, resolve_slots
from memory.facts.slots import Viewpoint
from memory.facts.timeline import Period, periods
from memory.recall.lookups import Lookups, Place
from memory.recall.timing import Choice, When

Outcome = Literal["answered", "unresolved", "expired"]
# What a fact does in a reply: it answers, says who is meant, or says when.
Part = Literal["answer", "link", "anchor"]

_MOST_SLOTS = 300
_DAWN = datetime.min.replace(tzinfo=UTC)
_DUSK = datetime.max.replace(tzinfo=UTC)


@dataclass(frozen=True)
class Finding:
    place: Place
    fact: FactInfo
    outcome: Outcome
    # While its value was the answer. A fact that loses for a time is valid for longer than that.
    valid_from: str | None
    valid_to: str | None
    # The same, cut to the time asked. None for the answer at a moment.
    span: Span | None = None
    rule: Rule | None = None
    losers: tuple[FactInfo, ...] = ()
    part: Part = "answer"
    is_ambiguous: bool = False

    @property
    def start(self) -> datetime:
        return (self.span and self.span.start) or _DAWN

    @property
    def end(self) -> datetime:
        return (self.span and self.span.end) or _DUSK


def as_part(part: Part, findings: Iterable[Finding]) -> list[Finding]:
    return [replace(finding, part=part) for finding in findings]


def read(lookups: Lookups, places: Iterable[Place], when: When) -> list[Finding]:
    """In the order of the places. From a timeline, every period: see `choose`."""
    wanted = list(dict.fromkeys(places))[:_MOST_SLOTS]
    if not wanted:
        return []
    if not when.spans:
        return _at_a_moment(lookups, wanted, when)
    access = lookups.access
    by_slot = {lookups.slot(place): place for place in wanted}
    found = [
        finding
        for span in when.spans
        for period in periods(Viewpoint(access, access.now), by_slot, span)
        for finding in _of_period(lookups, by_slot[period.slot], period, span, when)
    ]
    answered = {finding.place for finding in found}
    silent = [place for place in wanted if place not in answered]
    if when.choice == "during" and (start := when.spans[0].start):
        documents = [place for place in silent if place.attribute.expires]
        lapsed = _at_a_moment(lookups, documents, When(start, is_stated=True))
        found += [finding for finding in lapsed if finding.outcome == "expired"]
    if not access.is_owner and when.choice in ("during", "ever", "last") and _reaches(when, access.now):
        # Without history there is no timeline, but the present is still the requester's to know.
        found += _at_a_moment(lookups, silent, When(access.now, is_stated=True))
    order = {place: at for at, place in enumerate(wanted)}
    return sorted(found, key=lambda finding: order[finding.place])


def _reaches(when: When, moment: datetime) -> bool:
    return any((span.start or _DAWN) <= moment < (span.end or _DUSK) for span in when.spans)


def _at_a_moment(lookups: Lookups, places: Sequence[Place], when: When) -> list[Finding]:
    if not places:
        return []
    view = Viewpoint(lookups.access, when.moment)
    resolved = resolve_slots(view, map(lookups.slot, places))
    # A tie's `conflicts` hold its losers too.
    tied = [slot for slot, resolution in resolved.items() if resolution["outcome"] == "unresolved"]
    for slot, sides in (leading_facts(view, tied) if tied else {}).items():
        resolved[slot]["facts"] = [fact for fact in resolved[slot]["conflicts"] if fact["id"] in sides]
    return [
        finding
        for place in places
        if (resolution := resolved.get(lookups.slot(place)))
        for finding in _of_resolution(place, resolution, when)
    ]


def _of_resolution(place: Place, resolution: Resolution, when: When) -> list[Finding]:
    def finding(fact: FactInfo, outcome: Outcome) -> Finding:
        return Finding(place, fact, outcome, fact["valid_from"], fact["valid_to"])

    if last := resolution["last"]:
        may_be_named = place.attribute.expires or not when.is_stated
        return [finding(fact, "expired") for fact in (last, *resolution["conflicts"])] if may_be_named else []
    if resolution["outcome"] == "unresolved":
        return [finding(fact, "unresolved") for fact in resolution["facts"]]
    if resolution["rule"]:
        losers = tuple(resolution["conflicts"])
        return [replace(finding(resolution["facts"][0], "answered"), rule=resolution["rule"], losers=losers)]
    # Of several values, what was added last is the likeliest to be meant.
    newest_first = sorted(resolution["facts"], key=lambda fact: fact["valid_from"] or "", reverse=True)
    return [finding(fact, "answered") for fact in newest_first]


def _of_period(lookups: Lookups, place: Place, period: Period, within: Span, when: When) -> list[Finding]:
    """One for each side of a tie. Of facts that carried the same value in turn, the last is cited."""
    zone = lookups.access.zone
    outcome: Outcome = "unresolved" if len(period.value_keys) > 1 else "answered"
    if place.attribute.expires and not when.is_stated and (period.end or _DUSK) <= when.moment:
        outcome = "expired"
    found = []
    for key in dict.fromkeys(row.value_key for row in period.rows.values()):
        rows = [row for row in period.rows.values() if row.value_key == key]
        fact = show_fact(rows[-1], zone)
        valid_from, valid_to = show_fact(rows[0], zone)["valid_from"], fact["valid_to"]
        if period.start and period.start not in (within.start, rows[0].start):
            valid_from = show_start(period.start, zone)
        stated_end = read_stamp(valid_to, zone, "valid_to").after if valid_to else None
        if period.end and period.end not in (within.end, stated_end):
            valid_to = show_end(period.end, zone)
        found.append(Finding(place, fact, outcome, valid_from, valid_to, Span(period.start, period.end)))
    return found


def period_of(finding: Finding, lookups: Lookups) -> Span:
    """When a finding happened. A date of birth has always held, and happened on the date that it is."""
    value = finding.fact["value"]
    if finding.place.attribute.type == "date" and not finding.valid_from and isinstance(value, str):
        stamp = read_stamp(value, lookups.access.zone, "value")
        return Span(stamp.first, max(stamp.after, stamp.first + TICK) if stamp.after else None)
    return finding.span or read_span(finding.valid_from, finding.valid_to, lookups.access.zone)


def choose(findings: Sequence[Finding], when: When, zone: ZoneInfo, *, pooled: bool = False) -> list[Finding]:
    """The periods asked for, best first, in each slot or, for such things as trips, `pooled` in all."""
    if not when.spans:
        return list(findings)
    groups = (
        [list(findings)] if pooled else [list(group) for _, group in groupby(findings, lambda f: f.place)]
    )
    return [
        finding
        for group in groups
        if group
        for finding in _chosen(group, when, zone, several=pooled or group[0].place.attribute.many)
    ]


def _chosen(findings: list[Finding], when: When, zone: ZoneInfo, *, several: bool) -> list[Finding]:
    choice: Choice = when.choice
    now, edge = when.moment, when.spans[0].start
    oldest_first = sorted(findings, key=lambda finding: finding.start)
    newest_first = sorted(findings, key=lambda finding: finding.start, reverse=True)
    begun = [finding for finding in newest_first if finding.start <= now]
    if choice == "during":
        if several:
            return sorted(newest_first, key=lambda f: (f.start, f.valid_from or ""), reverse=True)
        return sorted(oldest_first, key=lambda finding: finding.start - finding.end)
    if choice == "ever":
        return begun + [finding for finding in oldest_first if finding.start > now]
    if choice == "previous":
        ended = [finding for finding in begun if finding.end <= now]
        return ended if findings[0].place.attribute.many else _alike(ended)
    if choice == "last":
        # Of something that still lasts, "my last job" is as often the one before.
        latest = _alike(begun)
        return latest + (
            _alike(begun[len(latest) :]) if latest and latest[0].end > now and not several else []
        )
    if choice == "before":
        return newest_first if several else _alike(newest_first)
    if choice == "after":
        # A job that outlasted a move by a month is not all that came after the move.
        held = _alike(oldest_first)
        goes_on = not (
            held[0].valid_from and read_stamp(held[0].valid_from, zone, "valid_from").first == edge
        )
        return oldest_first if several else held + (_alike(oldest_first[len(held) :]) if goes_on else [])
    return _alike(oldest_first if choice == "first" else [f for f in oldest_first if f.start > now])


def _alike(findings: Sequence[Finding]) -> list[Finding]:
    """The first, with those that start when it does, as the sides of a tie do."""
    return [finding for finding in findings if finding.start == findings[0].start]
