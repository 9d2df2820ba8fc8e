"""Reads facts back out of the full representations, as an outside program would.

Nothing is shared with the code that writes them, so a fault there cannot hide itself here.
"""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple


class Claim(NamedTuple):
    entity: str
    attribute: str
    value: str | None
    valid_from: str | None
    valid_to: str | None
    # Only where the source gave another end than the one that holds.
    stated_valid_to: str | None
    paused: tuple[tuple[str, str], ...]
    # Its id or, where that is withheld, its kind in brackets.
    source: str
    recorded_at: str


_STRING = r'"(?:[^"\\]|\\.)*"'
_WORD = rf'(?:{_STRING}|[^\s",()|@#*~]+)'
_DATE = r"\d{4}(?:-\d\d){0,2}(?:T[\d:.]+Z)?"


def _text(written: str) -> str:
    return str(json.loads(written)) if written.startswith('"') else written


def _objects(text: str) -> Iterator[dict[str, Any]]:
    for line in text.splitlines():
        if line.startswith("{"):
            with suppress(ValueError):
                yield json.loads(line)


def _from_fields(fields: dict[str, Any]) -> Claim:
    value, source = fields.get("value"), fields.get("source", "")
    return Claim(
        entity=fields["entity"],
        attribute=fields.get("attribute", ""),
        value=value if value is None or isinstance(value, str) else json.dumps(value),
        valid_from=fields.get("valid_from"),
        valid_to=fields.get("valid_to"),
        stated_valid_to=fields.get("stated_valid_to"),
        paused=tuple((pause["from"] or "", pause["to"]) for pause in fields.get("paused", ())),
        source=source if isinstance(source, str) else f"({source['kind']})",
        recorded_at=fields.get("recorded_at", ""),
    )


def _read_dimension(text: str) -> Iterator[Claim]:
    return (_from_fields(fields) for fields in _objects(text) if "entity" in fields)


def _read_overlay(text: str) -> Iterator[Claim]:
    for fields in _objects(text):
        if "entity" in fields:
            fields["attribute"] = fields.get("concept", "")
            if fields.get("valid_from") == "0001-01-01":
                del fields["valid_from"]
            if fields.get("source_withheld"):
                fields["source"] = {"kind": fields.get("source_kind")}
            yield _from_fields(fields)


_NAME = rf'(?:{_STRING}|[^"(),]+)'
_INTRODUCTION = re.compile(rf"({_NAME}) \(({_WORD})\) is an? ")
_VALUE = rf"{_STRING}(?: \({_WORD}\))?"
_SENTENCE = re.compile(
    rf"(?:From (?P<start>{_DATE}))?(?: ?[Uu]ntil (?P<stated>{_DATE}))?(?:, the|The) (?P<attribute>{_WORD}) "
    rf"of (?P<name>{_NAME})(?: \((?P<entity>{_WORD})\))? "
    rf"(?:(?:is|is temporarily|changes to|includes) (?P<value>{_STRING})(?: \((?P<named>{_WORD})\))?"
    rf"|is (?:cancelled|suspended)(?: \(it was {_VALUE}(?: and {_VALUE})*\))?), "
    rf"according to (?:a source|(?P<source>{_WORD})) \((?P<kind>{_WORD})\) on (?P<recorded>{_DATE})\."
    rf"(?: It holds until (?P<end>{_DATE})\.)?(?P<rest>.*)"
)
_INTERRUPTION = re.compile(rf"It is interrupted (?:from ({_DATE}) )?until ({_DATE})\.")


def _read_notes(text: str) -> Iterator[Claim]:
    ids: dict[str, str] = {}
    head, _, body = text.partition("\n\n")
    for match in filter(None, map(_INTRODUCTION.match, head.splitlines())):
        ids[match[1]] = match[2]
    for match in filter(None, map(_SENTENCE.fullmatch, body.splitlines())):
        value = match["named"] or match["value"]
        yield Claim(
            entity=_text(match["entity"] or ids.get(match["name"], "")),
            attribute=_text(match["attribute"]),
            value=value and _text(value),
            valid_from=match["start"],
            valid_to=match["end"] or match["stated"],
            stated_valid_to=match["end"] and match["stated"],
            paused=tuple(_INTERRUPTION.findall(match["rest"])),
            source=_text(match["source"]) if match["source"] else f"({_text(match['kind'])})",
            recorded_at=match["recorded"],
        )


_SOURCE = rf"{_WORD}|\({_WORD}\)"
_TIER = re.compile(rf"Tier \d+ {_WORD}: (.*)")
_DATED_SOURCE = re.compile(rf"({_SOURCE})@({_DATE})")
_ENTITY = re.compile(rf"#({_WORD}) .*")
_ROW = re.compile(
    rf'{_WORD}[*~]?\|(?P<attribute>{_WORD})\|(?P<value>{_STRING}|[^"|#]*)(?: #(?P<named>{_WORD}))?'
    rf"\|(?P<start>{_DATE})?\.\.(?P<end>{_DATE})?(?: \(stated \.\.(?P<stated>{_DATE})\))?(?P<pauses>[^|]*)"
    rf"\|(?P<source>{_SOURCE})(?:@(?P<recorded>{_DATE}))?\|.*"
)
_EXCEPTION = re.compile(rf" except ({_DATE})?\.\.({_DATE})")


def _read_compact(text: str) -> Iterator[Claim]:
    entity = ""
    usual: dict[str, str] = {}
    for line in text.splitlines():
        if match := _ROW.fullmatch(line):
            source = match["source"]
            yield Claim(
                entity=entity,
                attribute=_text(match["attribute"]),
                value=_text(match["named"] or match["value"]) or None,
                valid_from=match["start"],
                valid_to=match["end"],
                stated_valid_to=match["stated"],
                paused=tuple(_EXCEPTION.findall(match["pauses"])),
                source=f"({_text(source[1:-1])})" if source.startswith("(") else _text(source),
                recorded_at=match["recorded"] or usual.get(source, ""),
            )
        elif match := _ENTITY.fullmatch(line):
            entity = _text(match[1])
        elif match := _TIER.fullmatch(line):
            usual |= _DATED_SOURCE.findall(match[1])


READERS: dict[str, Callable[[str], Iterator[Claim]]] = {
    "notes": _read_notes,
    "notes-profile": _read_notes,
    "dimension": _read_dimension,
    "compact": _read_compact,
    "overlay": _read_overlay,
}
