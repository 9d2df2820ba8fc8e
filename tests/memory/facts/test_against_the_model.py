"""The SQL and the plain model of the rules agree on random histories.

For a longer search, set WHENTRUE_TEST_SEED and WHENTRUE_TEST_HISTORIES.
"""

import os
from datetime import UTC, datetime

from django.utils import timezone
from hypothesis import HealthCheck, Phase, given, note, seed, settings
from hypothesis import strategies as st

from memory.catalog.models import Attribute
from memory.facts.in_force import refresh_slots, slots_of
from memory.facts.models import Fact
from memory.facts.resolution import Question, resolve
from memory.facts.timeline import TimelineQuery, timeline
from tests.memory.facts.histories import OPEN, History
from tests.memory.facts.model import ALWAYS, NEVER, TICK, fold, span

LONG_AGO = datetime(1990, 1, 1, tzinfo=UTC)


@seed(int(os.environ.get("WHENTRUE_TEST_SEED", 0)))
@settings(
    max_examples=int(os.environ.get("WHENTRUE_TEST_HISTORIES", 120)),
    database=None,
    deadline=None,
    # A smaller seed is not a smaller history.
    phases=[Phase.generate],
    report_multiple_bugs=False,
    suppress_health_check=list(HealthCheck),
)
# Even draws, since Hypothesis's own favour the first of each choice and so make few conflicts.
@given(random=st.randoms(use_true_random=True))
def test_every_answer_is_the_one_that_the_rules_give(owner, random):
    # An empty template spares each history the vocabulary.
    Attribute.objects.filter(dimension_id=owner.dimension).delete()
    history = History(random, template=owner.dimension)
    for _ in range(random.randint(2, 14)):
        history.step()
        check_nothing_is_stale(history)
    slot = history.slot
    note(slot)

    check_slot(history, slot)
    check_gate(history, slot)
    for known_at, earlier in history.earlier[-1::-5]:
        note(earlier)
        check_slot(history, earlier, known_at=known_at.isoformat())


def probes(slot):
    around = (moment + offset for moment in slot.boundaries() for offset in (-TICK, 0 * TICK))
    return [LONG_AGO, *around, timezone.now()]


def start_of(text, slot):
    return span(text, slot.zone)[0] if text else ALWAYS


def end_of(text, slot):
    return span(text, slot.zone)[1] if text else NEVER


def ask(access, at, **parameters):
    return resolve(access=access, question=Question(attribute="home", at=at.isoformat(), **parameters))


def pick(shown, groups):
    """The model's fact for each one shown, which must be among the best for a value of its own."""
    best = {fact.id: fact for group in groups for fact in group}
    assert {each["id"] for each in shown} <= best.keys()
    facts = [best[each["id"]] for each in shown]
    assert len({fold(fact.value) for fact in facts}) == len(facts)
    return facts


def check_slot(history, slot, **known_at):
    for at in probes(slot):
        check_answer(slot, at, ask(history.access(), at, **known_at))
    check_timeline(history, slot, {}, **known_at)
    since, until = sorted(history.random.sample(probes(slot), 2))
    check_timeline(history, slot, {"from": since.isoformat(), "to": until.isoformat()}, **known_at)


def check_answer(slot, at, reply):
    expected = slot.resolve(at)
    assert reply["outcome"] == expected.outcome, at
    assert reply["rule"] == (expected.clause and {"policy": slot.policy, "clause": expected.clause}), at
    if expected.outcome == "expired":
        return check_last(slot, expected, reply["last"])
    assert reply["last"] is None
    for shown, groups in ((reply["facts"], expected.winners), (reply["conflicts"], expected.losers)):
        assert len(shown) == len(groups), at
        for each, fact in zip(shown, pick(shown, groups), strict=True):
            assert each["value"] == fact.value
            assert start_of(each["valid_from"], slot) == slot.start(fact)
            assert end_of(each["valid_to"], slot) == final_end(slot, fact)
    return None


def final_end(slot, fact):
    """A fact that returns after a temporary change has not ended."""
    held = [moment for moment in [ALWAYS, *slot.boundaries()] if slot.holds(fact, moment)]
    return slot.holds_until(fact, held[-1])


def check_last(slot, expected, last):
    (fact,) = pick([last], expected.last)
    end = expected.last_moment + TICK
    assert end_of(last["valid_to"], slot) == end
    enders = [change.id for change in slot.enders(fact, end)] if end < slot.end(fact) else []
    assert last.get("ended_by") in (enders or [None])


def check_timeline(history, slot, within, reads=None, **known_at):
    asked = TimelineQuery(attribute="home", **within, **known_at)
    periods = [
        (start_of(each["valid_from"], slot), end_of(each["valid_to"], slot), each)
        for each in timeline(access=history.access(reads=reads), asked=asked).results
    ]
    since, until = start_of(within.get("from"), slot), end_of(within.get("to"), slot)
    for at in probes(slot):
        expected = seen_by(reads, slot, at) if since <= at < until else []
        found = [each for start, end, each in periods if start <= at < end]
        assert sorted(value for each in found for value in values_of(each)) == sorted(
            fold(group[0].value) for group in expected
        ), at
        listed = {fact["id"] for each in found for fact in each["facts"]}
        assert all(listed & {fact.id for fact in group} for group in expected)
        tied = len(expected) > 1 and not slot.many
        assert all((each["outcome"] == "unresolved") == tied for each in found)
    edges = {edge for start, end, _ in periods for edge in (start, end)}
    assert edges <= {since, until, *slot.boundaries()}
    ends = {(end, values_of(each)) for _, end, each in periods}
    assert not any((start, values_of(each)) in ends for start, _, each in periods)


def values_of(period):
    return frozenset(fold(fact["value"]) for fact in period["facts"])


def readable(facts):
    return [fact for fact in facts if not fact.classification]


def seen_by(reads, slot, at):
    """The best facts of each value that wins or ties, after the gate."""
    if reads and slot.many:
        return slot.contenders(at, among=readable(slot.facts))
    groups = slot.leaders(at)
    if reads:
        groups = [readable(group) for group in groups]
    return groups if all(groups) else []


def check_gate(history, slot):
    """For a requester that has `history`, and lacks one classification."""
    for at in probes(slot):
        reply, expected = ask(history.access(reads=OPEN), at), slot.resolve(at)
        shown = seen_by(OPEN, slot, expected.last_moment or at)
        if expected.outcome != "unknown" and not shown:
            assert reply["outcome"] == "refused", at
            assert not (reply["facts"] or reply["conflicts"] or reply["last"] or reply["rule"])
            continue
        assert reply["outcome"] == expected.outcome, at
        if reply["last"]:
            pick([reply["last"]], shown)
            continue
        # What is left is what the rules would give if the hidden losers had never been in force.
        groups = slot.contenders(at, among=readable(slot.facts))
        assert len(pick(reply["facts"] + reply["conflicts"], groups)) == len(groups)
        clause = slot.clause(groups) if len(groups) > 1 and not slot.many else None
        assert (reply["rule"] or {}).get("clause") == clause
    check_timeline(history, slot, {}, reads=OPEN)


def check_nothing_is_stale(history):
    """Each write refreshes only some facts, and what it stores must not depend on the order of arrival."""
    facts = Fact.objects.filter(dimension_id=history.dimension).order_by("id")
    derived = facts.values_list("public_id", "in_force", "ended_by", "paused_by")
    stored = list(derived.all())
    refresh_slots(history.dimension, slots_of(facts.order_by()))
    assert stored == list(derived.all())
