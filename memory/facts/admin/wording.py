"""Puts into words what the store has decided about a fact."""

from datetime import datetime
from zoneinfo import ZoneInfo

from django.contrib import messages

from core.periods import show_end, show_start
from memory.catalog.models import ConflictPolicy
from memory.facts.models import Fact
from memory.facts.replies import WrittenFact
from memory.facts.resolution import Resolution

_MOST_NAMED = 10
_WHY_STANDING = {
    "authority": "the change's writer had no authority over it",
    "starts_later": "it starts later",
    "not_named": "the change replaces another value",
}


def state(fact: Fact, now: datetime) -> str:
    """Read from the stored `in_force`. Whether a fact in force wins is for `resolve` to say."""
    if fact.retracted:
        return "retracted"
    if fact.value is None:
        return "cancellation"
    if any(now in period for period in fact.in_force):
        return "in force"
    if any(period.lower and period.lower > now for period in fact.in_force):
        return "paused" if fact.in_force[0].lower is None or fact.in_force[0].lower <= now else "future"
    return "ended"


def periods_in_force(fact: Fact, zone: ZoneInfo) -> str:
    def period(start: datetime | None, end: datetime | None) -> str:
        since = f"from {show_start(start, zone)}" if start else ""
        until = f"to {show_end(end, zone)}" if end else ""
        return f"{since} {until}".strip() or "always"

    return "; ".join(period(each.lower, each.upper) for each in fact.in_force) or "never"


def deciding_rule(resolution: Resolution) -> str:
    rule = resolution["rule"]
    return f"{rule['policy']}: {ConflictPolicy.Clause(rule['clause']).label}" if rule else ""


def verdict(fact: Fact, resolution: Resolution, now: datetime) -> tuple[str, int]:
    """How the fact fares now, and the level of a message that says so."""
    answer = ", ".join(each["id"] for each in resolution["facts"][:_MOST_NAMED])
    if (its_state := state(fact, now)) != "in force":
        lead = "It states no value" if its_state == "cancellation" else "It is not in force now"
        rest = f"the answer is {answer}" if answer else f"the slot is {resolution['outcome']}"
        return f"{lead}; {rest}.", messages.SUCCESS
    if resolution["outcome"] == "unresolved":
        return "The slot is unresolved: its policy cannot separate the best two facts.", messages.WARNING
    # A resolution names only the best fact for each value, so this one may stand behind another.
    winners = Fact.objects.filter(
        dimension_id=fact.dimension_id, public_id__in=[each["id"] for each in resolution["facts"]]
    )
    agreeing = winners.filter(value_key=fact.value_key).values_list("public_id", flat=True).first()
    if agreeing == fact.public_id:
        return "It wins: its value is the current answer.", messages.SUCCESS
    if agreeing:
        return f"Its value is the current answer, which cites {agreeing}.", messages.SUCCESS
    return f"It loses to {answer}.", messages.WARNING


def effects(written: WrittenFact) -> list[str]:
    """What a change ended, and what it left standing."""
    closed = [
        f"It ends {each['id']}" + (f", which held to {each['valid_to']}." if each["valid_to"] else ".")
        for each in written.get("closed", ())
    ]
    standing = [
        f"It leaves {each['id']} standing: {_WHY_STANDING[each['reason']]}."
        for each in written.get("standing", ())
    ]
    said = standing + closed
    more = len(said) - _MOST_NAMED
    return said[:_MOST_NAMED] + ([f"It meets {more} more facts."] if more > 0 else [])
