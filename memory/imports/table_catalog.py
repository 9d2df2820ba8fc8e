"""Creates the entities, attributes and sources that the rows of a table name."""

from collections.abc import Callable, Iterable
from typing import Any

from core.errors import InUse, Invalid, Problem
from core.inputs import parse
from core.text import fold
from disclosure.access import Access
from memory.catalog.attributes import AttributeInput, add_attributes, attributes
from memory.catalog.entities import EntityInput, add_entities, find_entities
from memory.catalog.sources import (
    SourceInput,
    add_sources,
    ensure_source,
    find_sources,
    kind_tiers,
    other_kind,
    tier_of,
)
from memory.facts.statements import Statement
from memory.imports.delimited import Row, snake_case

# What a row says of one thing: its id or name, and the detail that could create it.
Mention = tuple[str | None, str | None]
# For each mention, the name for a statement to use, or why there is none.
Meanings = dict[Mention, str | Problem | None]


class Part:
    """Some rows of a table. Making one needs no database, so it is done while the server is busy."""

    def __init__(
        self, statements: dict[int, Statement], mentions: list[tuple[Mention, Mention, Mention]]
    ) -> None:
        self.statements = statements
        # For the entity, the attribute and the source: what each row says, and each distinct saying.
        self.mentions = list(zip(*mentions, strict=True))
        # Those with a detail first: one row may describe what the others only name.
        self.distinct = [
            sorted(dict.fromkeys(its), key=lambda mention: not mention[1]) for its in self.mentions
        ]


def take_mentions(row: Row) -> tuple[Mention, Mention, Mention]:
    """Takes the columns that no statement has out of the row."""
    return (
        (row.get("entity"), row.pop("entity_name", None)),
        (row.get("attribute"), row.pop("cardinality", None)),
        (row.get("source"), row.pop("source_kind", None)),
    )


class TableCatalog:
    """Looks up each distinct mention in a part of the file once. The caller holds the lock."""

    def __init__(self, access: Access) -> None:
        self.access = access
        # Those of the previous part, which the next mostly repeats.
        self.sources: dict[Mention, str] = {}
        self.tiers = kind_tiers()
        self.cardinalities = dict(attributes(access).values_list("public_id", "cardinality"))
        self.spellings = {snake_case(name): name for name in self.cardinalities}

    def settle(self, part: Part, problems: dict[int, Problem]) -> dict[int, Statement]:
        """The statements, naming things that exist. A line that cannot goes to `problems` instead."""
        settlers = {"entity": self._entities, "attribute": self._attributes, "source": self._sources}
        statements = part.statements
        for (field, settle), mentions, distinct in zip(
            settlers.items(), part.mentions, part.distinct, strict=False
        ):
            if not (
                others := {key: meaning for key, meaning in settle(distinct).items() if meaning != key[0]}
            ):
                continue
            for (line, statement), mention in zip(statements.items(), mentions, strict=True):
                if isinstance(meaning := others.get(mention), Problem):
                    problems.setdefault(line, meaning)
                elif meaning:
                    setattr(statement, field, meaning)
        return (
            {line: each for line, each in statements.items() if line not in problems}
            if problems
            else statements
        )

    def _attributes(self, mentions: Iterable[Mention]) -> Meanings:
        def settle(name: str | None, cardinality: str | None) -> str | None:
            if name is None:
                return None
            if name not in self.cardinalities:
                name = self.spellings.get(snake_case(name), name)
            if cardinality:
                given = parse(AttributeInput, {"id": name, "cardinality": cardinality.lower()})
                if name not in self.cardinalities:
                    add_attributes(access=self.access, given=[given])
                    self.spellings[snake_case(name)] = name
                if (actual := self.cardinalities.setdefault(name, given.cardinality)) != given.cardinality:
                    detail = f"The attribute {name!r} holds {actual}, not {given.cardinality}."
                    raise InUse(f"{detail} Use another attribute, or edit this one.", field="cardinality")
            return name

        return _each(mentions, settle, id="attribute")

    def _sources(self, mentions: Iterable[Mention]) -> Meanings:
        described: dict[Mention, SourceInput] = {}

        def describe(name: str | None, kind: str | None) -> str | None:
            if kind is None:
                return name
            if known := self.sources.get((name, kind)):
                return known
            given = parse(SourceInput, {"id": name, "kind": kind if kind in self.tiers else snake_case(kind)})
            self.access.require_tier(tier_of(given.kind, self.tiers, "kind"), field="kind")
            if name is None:
                return ensure_source(access=self.access, given=given)
            described[name, kind] = given
            return given.id

        meanings = _each(mentions, describe, id="source", kind="source_kind")
        if described:
            add_sources(access=self.access, given=list(described.values()))
            found = find_sources(self.access, {str(given.id) for given in described.values()})
            for mention, given in described.items():
                if (source := found[str(given.id)]).kind != given.kind:
                    meanings[mention] = other_kind(source, given.kind, "source_kind")
        self.sources = {mention: name for mention, name in meanings.items() if isinstance(name, str)}
        return meanings

    def _entities(self, mentions: list[Mention]) -> Meanings:
        described: dict[Mention, EntityInput] = {}

        def describe(entity: str | None, name: str | None) -> str | None:
            if entity or name:
                described[entity, name] = parse(EntityInput, {"id": entity, "name": name or entity})
            return entity or name

        meanings = _each(mentions, describe, id="entity", name="entity_name")
        # With both an id and a name, the id decides, so that namesakes stay apart.
        if identified := [given for mention, given in described.items() if all(mention)]:
            add_entities(access=self.access, given=identified)
        named = [given for mention, given in described.items() if not all(mention)]
        found = find_entities(self.access, [given.name for given in named]) if named else {}
        new: dict[str, EntityInput] = {}
        for given in named:
            if given.name not in found:
                new.setdefault(fold(given.name), given)
        if new:
            add_entities(access=self.access, given=list(new.values()))
        return meanings


def _each(mentions: Iterable[Mention], settle: Callable[[Any, Any], str | None], **columns: str) -> Meanings:
    """`columns` says which column each field of an input comes from."""
    meanings: Meanings = {}
    for mention in mentions:
        try:
            meanings[mention] = settle(*mention)
        except Problem as problem:
            field = problem.field or ""
            meanings[mention] = Invalid(problem.detail, field=columns.get(field, field))
    return meanings
