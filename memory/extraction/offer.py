"""Which attributes a model may choose from."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from core.words import Token, terms
from disclosure.access import Access
from memory.catalog.attributes import attributes

# The starting vocabulary fits whole. The list is then the same for every text, and stays in prompt caches.
MOST_OFFERED = 80
# So that "allergic" meets "allergy", which a stemmer keeps apart.
_LETTERS_COMPARED = 6


@dataclass(frozen=True)
class Offered:
    id: str
    cardinality: str
    type: str
    timeless: bool
    # Its label, then its synonyms.
    names: tuple[str, ...]

    @cached_property
    def phrases(self) -> list[set[str]]:
        return [stems for name in (self.id, *self.names) if (stems := set(terms(name)))]

    @cached_property
    def stems(self) -> set[str]:
        return set().union(*self.phrases)

    def is_named_in(self, stems: set[str]) -> bool:
        return any(phrase <= stems for phrase in self.phrases)

    def is_labelled_in(self, tokens: Sequence[Token]) -> bool:
        """By its own label, not by a synonym: "live" suggests an address, but fits a city too."""
        label = terms(self.names[0])
        starts = {token.stem[:_LETTERS_COMPARED] for token in tokens}
        return bool(label) and all(stem[:_LETTERS_COMPARED] in starts for stem in label)


def visible_attributes(access: Access) -> list[Offered]:
    columns = ("public_id", "cardinality", "type", "timeless", "label", "synonyms")
    return [
        Offered(id_, cardinality, type_, timeless, (label, *synonyms))
        for id_, cardinality, type_, timeless, label, synonyms in attributes(access)
        .order_by("id")
        .values_list(*columns)
    ]


def relevant(visible: Sequence[Offered], text: str) -> list[Offered]:
    """Those that the text names, then those that share a word with it, then the oldest."""
    stems = set(terms(text))

    def distance(attribute: Offered) -> tuple[bool, bool]:
        return not attribute.is_named_in(stems), stems.isdisjoint(attribute.stems)

    chosen = set(sorted(visible, key=distance)[:MOST_OFFERED])
    return [attribute for attribute in visible if attribute in chosen]
