"""How far a value says what a question says. Pure."""

from collections.abc import Sequence

from memory.catalog.names import name_words
from memory.facts.values import value_text
from memory.recall.findings import Finding
from memory.recall.mentions import Mention, sounds_like
from memory.recall.wording import ROLE_MODIFIERS, ROLE_OF, Word, value_stems

_SETTING_OFF = frozenset(("from", "at", "i", "с", "по"))
_SEXES = {"female": "female", "f": "female", "woman": "female", "male": "male", "m": "male", "man": "male"}


def shown_text(finding: Finding) -> str:
    fact = finding.fact
    return fact.get("value_name") or ("" if fact["value"] is None else value_text(fact["value"]))


def matched_words(finding: Finding, words: Sequence[Word], mentions: Sequence[Mention] = ()) -> set[Word]:
    text = shown_text(finding)
    stems = set(value_stems(text))
    names = [word.key for word in name_words(text) if word.text[0].isupper()]
    matched = {
        word
        for word in (*words, *(word for mention in mentions for word in mention.words))
        if word.meanings & stems or (word.is_proper and any(sounds_like(word, key) for key in names))
    }
    for mention in mentions:
        if "value_name" in finding.fact:
            # An entity is itself, whoever shares its name.
            is_it = any(subject.public_id == finding.fact["value"] for subject in mention.subjects)
            matched = matched | set(mention.words) if is_it else matched - set(mention.words)
        elif not matched.issuperset(word for word in mention.words if not word.is_stop):
            matched -= set(mention.words)
    return matched


def best_matches(
    findings: Sequence[Finding], words: Sequence[Word], mentions: Sequence[Mention] = (), *, least: int = 1
) -> list[Finding]:
    """Those that no other outdoes: "York or Leeds" keeps both, and "Alder Row" not every Row."""
    if not words and not mentions:
        return []
    matches = [frozenset(matched_words(finding, words, mentions)) for finding in findings]
    distinct = set(matches)
    best = {
        match for match in distinct if len(match) >= least and not any(match < other for other in distinct)
    }
    return [finding for finding, match in zip(findings, matches, strict=True) if match in best]


def describes(finding: Finding, words: Sequence[Word]) -> bool:
    """Whether the value says what somebody is. A sister-in-law is no sister, nor is "Bob's sister"."""
    stems = set(value_stems(shown_text(finding))) - ROLE_MODIFIERS
    meant = frozenset().union(*(word.meanings for word in words))
    if any(word.stem in ROLE_OF for word in words):
        return bool(stems) and stems <= meant
    return all(word.meanings & stems for word in words) and len(stems - meant) <= 1


def words_of_its_setting(finding: Finding, words: Sequence[Word]) -> list[Word]:
    """The "work" of "Sam from work", for a fact that makes Sam a manager. "Where does Sam work" has none."""
    roles = [ROLE_OF[stem] for stem in value_stems(shown_text(finding)) if stem in ROLE_OF]
    said = {word.n: word.text for word in words}
    return [
        word
        for word in words
        if any(word.stem in role.setting for role in roles)
        and not _SETTING_OFF.isdisjoint((said.get(word.n - 1, ""), said.get(word.n - 2, "")))
    ]


def contradicts(finding: Finding, word: Word) -> bool:
    """Whether what is recorded of a relative rules out this word for them."""
    role = ROLE_OF.get(word.stem)
    if role is None or role.sex is None:
        return False
    text = shown_text(finding)
    if finding.place.attribute.public_id != "relationship":
        return _SEXES.get(text.lower(), role.sex) != role.sex
    sexes = {ROLE_OF[stem].sex for stem in value_stems(text) if stem in ROLE_OF} - {None}
    return bool(sexes) and role.sex not in sexes
