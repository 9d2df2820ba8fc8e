"""Whether the text bears a proposal out, and what exactly it then says. Pure."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from core.errors import Invalid
from core.text import fold
from core.words import terms, tokenize
from memory.catalog.models import SELF
from memory.extraction.cues import Place, Statement, has, is_a
from memory.extraction.dating import Calendar, Dates, date_value, dates_of
from memory.extraction.locating import inflected_place, name_at, places
from memory.extraction.offer import Offered
from memory.extraction.parts import Part, Said
from memory.extraction.proposals import Proposal

_MOST_WORDS_IN_A_VALUE = 20
_THOUSANDS = re.compile(r"(?<=\d)[, ](?=\d{3}\b)")


class Name(NamedTuple):
    text: str
    # A speaker or an addressee, and so likely to be the subject under a first name.
    takes_part: bool = False


@dataclass(frozen=True)
class Setting:
    calendar: Calendar
    # Whether "I" is the subject where there are no speakers. In an email it is the sender.
    is_own_text: bool
    attributes: Mapping[str, Offered]


@dataclass(frozen=True)
class Claim:
    passage: Said
    start: int
    quote: str
    about: Name
    attribute: Offered
    value: str
    dates: Dates
    is_change: bool
    # The value is what has ended.
    is_end: bool
    replaces: str | None


def ground(proposal: Proposal, part: Part, setting: Setting) -> Claim:
    """Raises `Invalid` with the reason. Where a quote stands twice, whichever bears it out counts."""
    attribute = setting.attributes[proposal.attribute]
    found = [(passage, place) for passage in part for place in places(proposal.quote, passage.text)]
    found = found or [(passage, place) for passage in part for place in _after_speaker(proposal, passage)]
    claims, problems = [], []
    for passage, place in found:
        try:
            claims.append(_claim(proposal, attribute, part, passage, place, setting))
        except Invalid as problem:
            problems.append(problem)
    if len({claim.about.text for claim in claims}) > 1:
        raise Invalid("Several speakers say these words.")
    if claims:
        return claims[0]
    raise problems[0] if problems else Invalid("The quote is not in the text, word for word.")


def _after_speaker(proposal: Proposal, passage: Said) -> list[Place]:
    """The model saw a turn with its speaker in front, and may have copied both."""
    label, _, words = proposal.quote.partition(":")
    return list(places(words, passage.text)) if fold(label) == fold(passage.speaker or "") else []


def _claim(
    proposal: Proposal, attribute: Offered, part: Part, passage: Said, quote: Place, setting: Setting
) -> Claim:
    if fold(proposal.value) == fold(proposal.about) and not attribute.is_named_in(set(terms(passage.text))):
        raise Invalid("The value only repeats whom it is about.")
    if is_a("assistant", fold(passage.speaker or "")):
        raise Invalid("An assistant said this.")
    place, value = _value(proposal, attribute, passage.text, quote, setting.calendar)
    statement = Statement(passage.text, place)
    is_end = _check_asserted(proposal, attribute, statement)
    _check_attribute(attribute, statement, setting)
    is_past = not is_end and (proposal.status == "was" or _is_past(statement))
    dates = Dates()
    if not attribute.timeless:
        dates = dates_of(statement, proposal.when, setting.calendar, is_past=is_past)
        _check_tense(statement, dates, is_past)
    if is_end and dates.valid_to:
        # With its last day stated, it is a fact of that period.
        is_end, is_past = False, True
    old = next(places(proposal.replaces, passage.text, quote), None)
    replaces = passage.text[slice(*old)] if old and old != place else None
    is_new = proposal.status == "new" and has("change", statement.lead + statement.tail)
    return Claim(
        passage=passage,
        start=place[0],
        quote=passage.text[slice(*quote)],
        about=_about(proposal.about, attribute, statement, part, passage, setting),
        attribute=attribute,
        value=value,
        dates=dates,
        is_change=is_new and not is_past and not attribute.timeless,
        is_end=is_end,
        replaces=replaces,
    )


def _value(
    proposal: Proposal, attribute: Offered, text: str, quote: Place, calendar: Calendar
) -> tuple[Place, str]:
    if attribute.type == "boolean":
        return _flag(proposal, attribute, text, quote)
    if place := next(places(proposal.value, text, quote), None):
        words = " ".join(text[slice(*place)].split())
    elif place := inflected_place(proposal.value, text, quote):
        words = proposal.value.strip()
    else:
        raise Invalid("The value is not in the quote.")
    tokens = tokenize(words)
    if len(words.split()) > _MOST_WORDS_IN_A_VALUE or has("speaker", tokens[:1]) or not tokens:
        raise Invalid("The value is a sentence, not a value.")
    if attribute.type == "date":
        return place, date_value(words, calendar, needs_year=attribute.timeless)
    if any(time.start <= place[0] and place[1] <= time.end for time in calendar.times(text)):
        raise Invalid("The value is a time, and the attribute is not a date.")
    return place, _THOUSANDS.sub("", words) if attribute.type == "number" else words


def _flag(proposal: Proposal, attribute: Offered, text: str, quote: Place) -> tuple[Place, str]:
    """No text says "true". It names the attribute, with or without a denial."""
    for token in tokenize(text):
        if quote[0] <= token.start < quote[1] and token.stem in attribute.stems:
            said = "no" if Statement(text, (token.start, token.end)).is_denied else "yes"
            if {"true": "yes", "false": "no"}.get(fold(proposal.value), fold(proposal.value)) == said:
                return (token.start, token.end), said
    raise Invalid("The quote does not say so.")


def _check_asserted(proposal: Proposal, attribute: Offered, statement: Statement) -> bool:
    """Returns whether the sentence ends the value. The model and the words must agree on that."""
    if has("order", statement.tokens):
        raise Invalid("The sentence gives instructions.")
    if statement.is_question:
        raise Invalid("The sentence is a question.")
    if statement.is_doubted:
        raise Invalid("The sentence is a wish, a plan or a guess.")
    if attribute.type == "boolean":
        return False
    if proposal.status == "ended":
        if not statement.is_ended:
            raise Invalid("The sentence does not say that this has ended.")
        return True
    if statement.is_ended or statement.is_left_behind:
        raise Invalid("The sentence says that this no longer holds.")
    if statement.is_denied:
        raise Invalid("The sentence denies it.")
    return False


def _check_attribute(attribute: Offered, statement: Statement, setting: Setting) -> None:
    """A model that finds no fitting attribute tends to take any."""
    if not attribute.stems.isdisjoint(token.stem for token in statement.tokens):
        return
    value = set(terms(statement.text[slice(*statement.value)]))
    for rival in setting.attributes.values():
        if rival.is_labelled_in(statement.clause) or value in rival.phrases:
            raise Invalid(f"The sentence speaks of {rival.id!r}.")
    is_personal = statement.person(attribute.stems) or has("subject", statement.clause)
    if has("thing", statement.tokens[:1]) and not is_personal:
        raise Invalid("The sentence names neither the attribute nor anyone whom it is about.")


def _is_past(statement: Statement) -> bool:
    """Not in "I was promoted"."""
    return has("past", statement.clause) and not has("change", statement.clause + statement.tail)


def _check_tense(statement: Statement, dates: Dates, is_past: bool) -> None:
    # Undated, a fact starts on the day of the text, which both of these rule out.
    if is_past and not dates.valid_to:
        raise Invalid("It held in the past, and the sentence does not say until when.")
    if statement.is_future and dates == Dates():
        raise Invalid("It lies ahead, and the sentence does not say when.")


def _about(
    about: str, attribute: Offered, statement: Statement, part: Part, passage: Said, setting: Setting
) -> Name:
    person, word = statement.person(attribute.stems), fold(about).removeprefix("the ")
    if is_a("subject", word) and word in terms(statement.text):
        # An assistant's note: "The user lives in Leeds".
        return Name(SELF)
    is_pronoun = any(is_a(kind, word) for kind in ("speaker", "speakers_own", "reader", "subject"))
    if is_pronoun or word == fold(passage.speaker or ""):
        if person != "other":
            return _participant(person or ("reader" if is_a("reader", word) else None), passage, setting)
        if is_pronoun:
            raise Invalid("The sentence is about someone else.")
    named = [
        name_at(place, said.text)
        for said in part
        if said.position <= passage.position
        for place in places(about, said.text)
    ]
    if not named:
        raise Invalid(f"The text does not name {about!r}.")
    if person == "speaker" and not _has_apposition(statement, about):
        raise Invalid(f"The sentence is about its speaker, not {about!r}.")
    return Name(named[-1], takes_part=person in ("speaker", "reader"))


def _has_apposition(statement: Statement, name: str) -> bool:
    """As in "I, Ann Lee, live at"."""
    return any(
        has("speaker", tokenize(statement.text[:start])[-1:]) for start, _ in places(name, statement.text)
    )


def _participant(person: str | None, passage: Said, setting: Setting) -> Name:
    if passage.speaker:
        if person == "reader":
            raise Invalid("A speaker says this of someone else.")
        return Name(SELF if is_a("subject", fold(passage.speaker)) else passage.speaker, takes_part=True)
    if person == "speaker" and not setting.is_own_text:
        raise Invalid("In a text from this kind of source, 'I' is its author. Send it as a speaker's turn.")
    if person == "reader" and setting.is_own_text:
        raise Invalid("The subject wrote this to someone else.")
    return Name(SELF)
