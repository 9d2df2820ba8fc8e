"""All that one requester may see of a dimension, looking from one moment."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from core.periods import day_of, show_start
from core.text import fold
from disclosure.access import Access
from memory.catalog.entities import entities
from memory.catalog.models import SELF, ConflictPolicy
from memory.facts.slots import Viewpoint, When, viewpoint
from memory.representations.entries import Citation, Entry, read_entries


class Subject(NamedTuple):
    id: str
    name: str
    kind: str
    aliases: list[str]
    # By attribute, each slot's entries by start.
    slots: list[list[Entry]]


@dataclass(frozen=True)
class Snapshot:
    view: Viewpoint
    # The day, or the timestamp that was asked for.
    as_of: str
    policy_id: str
    policy_rule: str
    # `self` first, then by id.
    subjects: list[Subject]

    def entries(self) -> Iterator[Entry]:
        return (entry for subject in self.subjects for slot in subject.slots for entry in slot)

    @property
    def dateline(self) -> str:
        return f"As of {self.as_of} in {self.view.access.zone.key}. End dates are inclusive."

    @property
    def policy(self) -> str:
        return f"Where values in force disagree, {self.policy_rule}."

    @cached_property
    def sources(self) -> list[Citation]:
        return sorted({entry.source for entry in self.entries()})

    @cached_property
    def many_valued(self) -> list[str]:
        return sorted({entry.attribute for entry in self.entries() if entry.many})

    @cached_property
    def namesakes(self) -> dict[str, int]:
        """For each entity that shares its name, its number among those that do."""
        bearers = Counter(fold(subject.name) for subject in self.subjects)
        seen: Counter[str] = Counter()
        numbers = {}
        for subject in self.subjects:
            if bearers[name := fold(subject.name)] > 1:
                numbers[subject.id] = seen[name] = seen[name] + 1
        return numbers


def take_snapshot(access: Access, when: When) -> Snapshot:
    """The caller's transaction must keep one view of the database throughout."""
    view = viewpoint(access, when.at, when.known_at)
    (policy,) = view.query("catalog/policy", {})
    rule = ", then ".join(ConflictPolicy.Clause(clause).label for clause in policy.clauses)
    as_of = show_start(view.at, access.zone) if when.at else day_of(view.at, access.zone).isoformat()
    return Snapshot(view, as_of, policy.id, rule, _subjects(view))


def _subjects(view: Viewpoint) -> list[Subject]:
    rows = entities(view.access).values_list("public_id", "name", "kind", "aliases")
    subjects = {row[0]: Subject(*row, slots=[]) for row in rows}
    mentioned = {SELF}
    for slot in sorted(filter(None, read_entries(view)), key=lambda slot: slot[0].attribute):
        subjects[slot[0].entity].slots.append(slot)
        mentioned.update((slot[0].entity,), (str(entry.value) for entry in slot if entry.value_name))
    # Entities are not rewound, so only its facts show that the store knew of one at `known_at`.
    listed = mentioned if view.known_at else subjects
    return [subjects[name] for name in sorted(listed, key=lambda name: (name != SELF, name))]
