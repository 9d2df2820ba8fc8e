"""Whom a question is about: one step along a link, and namesakes told apart."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from memory.catalog.entities import find_entities
from memory.recall.findings import Finding, as_part, choose, read
from memory.recall.holders import Holder
from memory.recall.lookups import Lookups, Place
from memory.recall.matching import contradicts, describes, matched_words, words_of_its_setting
from memory.recall.mentions import Mention, Subject
from memory.recall.questions import Clause
from memory.recall.timing import When
from memory.recall.topics import Topic
from memory.recall.wording import ROLE_OF, Word, stem_of, value_stems

RELATIONSHIP = "relationship"
_TELLING_SEX = (RELATIONSHIP, "gender", "sex")
_MOST_DESCRIBED = 8


@dataclass
class Cast:
    """Entities, each with the facts that show why it is meant."""

    grounds: dict[Subject, list[Finding]] = field(default_factory=dict)
    # Namesakes that the question does not tell apart.
    ambiguous: set[Subject] = field(default_factory=set)

    def add(self, subject: Subject, grounds: Iterable[Finding] = ()) -> None:
        self.grounds.setdefault(subject, []).extend(as_part("link", grounds))


def places_of(lookups: Lookups, subjects: Iterable[Subject], *public_ids: str) -> list[Place]:
    attributes = [
        lookups.vocabulary.by_name[name] for name in public_ids if name in lookups.vocabulary.by_name
    ]
    return [Place(subject, attribute) for subject in subjects for attribute in attributes]


def _standing(findings: Iterable[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.outcome != "expired"]


def _now(lookups: Lookups) -> When:
    return When(lookups.access.now, is_stated=True)


def linked(lookups: Lookups, findings: Sequence[Finding], words: Sequence[Word]) -> Cast:
    """The entities that these facts name, less those whom the records show not to be what `words` say."""
    found = find_entities(lookups.access, {str(each.fact["value"]) for each in findings}) if findings else {}
    cast = Cast()
    for finding in findings:
        # A text value, such as an employer, may be the name of an entity too.
        rows = sorted(found.get(str(finding.fact["value"]), ()), key=lambda row: row.public_id)
        meant = [Subject(row.id, row.public_id, row.name, row.kind) for row in rows]
        cast.ambiguous.update(meant if len(meant) > 1 else ())
        for subject in meant:
            cast.add(subject, [finding])
    if sexed := [word for word in words if word.stem in ROLE_OF and ROLE_OF[word.stem].sex]:
        # What the asker calls somebody also tells their sex, whoever's relative they are asked as.
        for told in read(lookups, places_of(lookups, cast.grounds, *_TELLING_SEX), _now(lookups)):
            if contradicts(told, sexed[0]):
                cast.grounds.pop(told.place.subject, None)
    return cast


def described(lookups: Lookups, words: Sequence[Word], when: When) -> list[Finding]:
    """Facts that say that somebody is what the words say, such as a `relationship` of "plumber"."""
    is_role = any(word.stem in ROLE_OF for word in words)
    only = [place.attribute for place in places_of(lookups, [lookups.me], RELATIONSHIP)] if is_role else []
    if is_role and not only:
        return []
    wordings = [[stem] for stem in sorted(words[-1].meanings)]
    places = lookups.by_value(wordings, (), when.reach, only)
    findings = _standing(read(lookups, (place for place in places if place.subject != lookups.me), when))
    return choose([finding for finding in findings if describes(finding, words)], when, lookups.access.zone)


def follow(lookups: Lookups, holder: Holder, when: When) -> Cast:
    owners = holder.owner.subjects if holder.owner else (lookups.me,)
    cast = _follow(lookups, holder, owners, when)
    lasts = holder.topic is None or any(attribute.many for attribute in holder.topic.attributes)
    if not cast.grounds and when.is_stated and lasts:
        # A sister recorded today was one in 2019 too, though today's manager may not have been. The fact
        # that says so is of another time, so it is not shown.
        cast.grounds = {subject: [] for subject in _follow(lookups, holder, owners, _now(lookups)).grounds}
    if len(owners) > 1:
        cast.ambiguous.update(cast.grounds)
    return cast


def _follow(lookups: Lookups, holder: Holder, owners: Sequence[Subject], when: When) -> Cast:
    cast = Cast()
    if holder.topic:
        cast = linked(lookups, values_of(lookups, holder.topic, owners, when), holder.words)
    is_complete = cast.grounds and holder.topic and not any(each.many for each in holder.topic.attributes)
    if not is_complete and tuple(owners) == (lookups.me,):
        for finding in described(lookups, holder.words, when)[:_MOST_DESCRIBED]:
            if finding.place.subject not in cast.grounds:
                cast.add(finding.place.subject, [finding])
    return cast


def values_of(lookups: Lookups, topic: Topic, owners: Iterable[Subject], when: When) -> list[Finding]:
    places = (Place(owner, attribute) for owner in owners for attribute in topic.attributes)
    return choose(_standing(read(lookups, places, when)), when, lookups.access.zone)


def tell_apart(
    lookups: Lookups, mention: Mention, clause: Clause, holders: Sequence[Holder], cast: Cast
) -> None:
    """Adds to the cast those whom a name means. Namesakes that nothing separates all stay, and are marked."""
    subjects = mention.subjects
    if len(subjects) == 1:
        cast.add(subjects[0])
        return
    now = _now(lookups)
    words = [*clause.rest, *(word for holder in holders for word in holder.words)]
    facts = read(
        lookups, lookups.held(subjects) if words else places_of(lookups, subjects, RELATIONSHIP), now
    )
    evidence: dict[Subject, dict[Word, list[Finding]]] = {subject: {} for subject in subjects}
    for subject in subjects:
        own = {
            stem_of(subject.kind),
            *(s for name in (subject.name, *subject.aliases) for s in value_stems(name)),
        }
        evidence[subject] = {word: [] for word in words if word.stem in own}
    for finding in facts:
        for word in matched_words(finding, words):
            evidence[finding.place.subject].setdefault(word, [finding])
        if finding.place.attribute.public_id == RELATIONSHIP:
            for word in words_of_its_setting(finding, clause.unnamed):
                evidence[finding.place.subject].setdefault(word, [finding])
    for holder in holders:
        for link in values_of(lookups, holder.topic, [lookups.me], now) if holder.topic else ():
            for subject in subjects:
                if subject.public_id == link.fact["value"]:
                    evidence[subject].setdefault(holder.words[-1], [link])
    most = max(map(len, evidence.values()))
    left = [subject for subject in subjects if len(evidence[subject]) == most]
    for subject in left:
        grounds = [finding for findings in evidence[subject].values() for finding in findings]
        telling = [
            f for f in facts if f.place.subject == subject and f.place.attribute.public_id == RELATIONSHIP
        ]
        cast.add(subject, grounds or telling)
    if len(left) > 1:
        cast.ambiguous.update(left)
