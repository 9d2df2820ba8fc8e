"""The rules of resolution in plain Python: slow, and short enough to check by eye.

It shares no code with the product. Every question is asked of one moment, so there is no
arithmetic on ranges to get wrong.
"""

import unicodedata
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo

ALWAYS = datetime.min.replace(tzinfo=UTC)
NEVER = datetime.max.replace(tzinfo=UTC)
TICK = timedelta(microseconds=1)

TIERS = {"document_scan": 1, "device_sync": 2, "email": 3, "own_note": 4, "assistant": 5}
POLICIES = {
    "CP-01": ("tier", "recency", "start"),
    "latest-start": ("tier", "start", "recency"),
    "naive-recency": ("recency", "start"),
}


@cache
def first_moment(day, zone):
    """Found by watching the clock, since midnight can be skipped or come twice."""
    moment = datetime(day.year, day.month, day.day, tzinfo=UTC) - timedelta(hours=16)
    while moment.astimezone(ZoneInfo(zone)).date() < day:
        moment += timedelta(minutes=15)
    return moment


@cache
def span(text, zone):
    """The first moment of a year, month or day, and the first after it. A timestamp has no length."""
    if "T" in text:
        return (datetime.fromisoformat(text).astimezone(UTC),) * 2
    first = after = date.fromisoformat(f"{text}-01-01"[:10])
    while after.isoformat().startswith(text):
        after += timedelta(days=1)
    return first_moment(first, zone), first_moment(after, zone)


def fold(value):
    return None if value is None else " ".join(unicodedata.normalize("NFKC", value).casefold().split())


@dataclass
class Fact:
    id: str
    value: str | None
    source: str
    recorded_at: datetime
    valid_from: str | None = None
    valid_to: str | None = None
    classification: str | None = None
    change: bool = False
    replaces_id: str | None = None
    replaces_value: str | None = None
    temporary: bool = False
    write_tier: int = 1
    writer_reads: frozenset | None = None  # None is everything.
    retracted: bool = False


@dataclass
class Answer:
    """Each entry of `winners`, `losers` and `last` is a list of facts that are equally right."""

    outcome: str
    winners: list = field(default_factory=list)
    losers: list = field(default_factory=list)
    clause: str | None = None
    last: list = field(default_factory=list)
    last_moment: datetime | None = None


@dataclass
class Slot:
    facts: list
    kinds: dict  # Of each source.
    zone: str = "UTC"
    policy: str = "CP-01"
    many: bool = False
    timeless: bool = False
    expires: bool = False

    def tier(self, fact):
        return TIERS[self.kinds[fact.source]]

    def live(self):
        return [fact for fact in self.facts if not fact.retracted]

    def stated_end(self, fact):
        return span(fact.valid_to, self.zone)[1] if fact.valid_to else NEVER

    def start(self, fact):
        if fact.valid_from:
            return span(fact.valid_from, self.zone)[0]
        day = first_moment(fact.recorded_at.astimezone(ZoneInfo(self.zone)).date(), self.zone)
        return ALWAYS if self.timeless or self.stated_end(fact) <= day else day

    def end(self, fact):
        if fact.valid_to or not self.expires:
            return self.stated_end(fact)
        ends = [
            self.stated_end(other)
            for other in self.live()
            if other.valid_to
            and self.tier(other) <= self.tier(fact)
            and fold(other.value) == fold(fact.value)
            and self.start(other) <= self.start(fact) < self.stated_end(other)
        ]
        return max(ends, default=NEVER)

    def place(self, fact):
        return self.start(fact), fact.recorded_at, fact.change, fact.value is None

    def has_authority(self, change, fact):
        reads = change.writer_reads
        could_read = reads is None or fact.classification is None or fact.classification in reads
        return change.write_tier <= self.tier(fact) and could_read

    def aims_at(self, change, fact):
        if fold(change.value) == fold(fact.value):
            return False
        if change.replaces_id:
            return change.replaces_id == fact.id
        named = change.replaces_value is None or fold(change.replaces_value) == fold(fact.value)
        return named and self.place(fact) < self.place(change)

    def enders(self, fact, at):
        return [
            change
            for change in self.live()
            if change.change
            and self.start(change) <= at < (self.stated_end(change) if change.temporary else NEVER)
            and self.has_authority(change, fact)
            and self.aims_at(change, fact)
        ]

    def holds(self, fact, at):
        return (
            not fact.retracted
            and fact.value is not None
            and self.start(fact) <= at < self.end(fact)
            and not self.enders(fact, at)
        )

    def boundaries(self):
        """The only moments at which an answer can change."""
        moments = {edge(fact) for fact in self.facts for edge in (self.start, self.stated_end)}
        return sorted(moments - {ALWAYS, NEVER})

    def holds_until(self, fact, at):
        return next(
            (moment for moment in self.boundaries() if moment > at and not self.holds(fact, moment)), NEVER
        )

    def rank(self, fact):
        """Lower is better."""
        by = {"tier": self.tier(fact), "recency": NEVER - fact.recorded_at, "start": NEVER - self.start(fact)}
        return [by[clause] for clause in POLICIES[self.policy]]

    def contenders(self, at, among=None):
        """The best facts for each value in force, best value first."""
        in_force = [fact for fact in (self.facts if among is None else among) if self.holds(fact, at)]
        groups = []
        for value in {fold(fact.value) for fact in in_force}:
            facts = [fact for fact in in_force if fold(fact.value) == value]
            groups.append([fact for fact in facts if self.rank(fact) == min(map(self.rank, facts))])
        return sorted(groups, key=lambda group: self.rank(group[0]))

    def leaders(self, at):
        """The contenders that win or tie."""
        groups = self.contenders(at)
        return [group for group in groups if self.many or self.rank(group[0]) == self.rank(groups[0][0])]

    def clause(self, groups):
        """The first that separates the best two."""
        keys = zip(POLICIES[self.policy], self.rank(groups[0][0]), self.rank(groups[1][0]), strict=True)
        return next((clause for clause, best, next_best in keys if best != next_best), None)

    def resolve(self, at):
        groups = self.contenders(at)
        if not groups:
            return self._look_back(at)
        if self.many or len(groups) == 1:
            return Answer("answered", groups)
        if clause := self.clause(groups):
            return Answer("answered", groups[:1], groups[1:], clause)
        return Answer("unresolved", [], groups)

    def _look_back(self, at):
        for moment in reversed([boundary - TICK for boundary in self.boundaries() if boundary <= at]):
            if groups := self.leaders(moment):
                return Answer("expired", last=groups, last_moment=moment)
        return Answer("unknown")
