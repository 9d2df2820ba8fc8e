from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from django.core.management import BaseCommand

from core.errors import Invalid
from core.inputs import parse
from core.terminal import command_actor, pretty_json, printable
from disclosure.access import owner_access
from memory.facts.cards import FactInfo
from memory.facts.resolution import Question, Resolution, resolve
from memory.facts.values import value_text


class Command(BaseCommand):
    help = "Print what one attribute of one entity holds."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", nargs="?", metavar="ATTRIBUTE", help="the same as --attribute")
        parser.add_argument("--dimension", metavar="ID", required=True)
        parser.add_argument("--attribute", metavar="ID")
        parser.add_argument("--entity", metavar="NAME", help="an id, a name or an alias (default: self)")
        parser.add_argument("--at", metavar="TIME", help="a date or a timestamp (default: now)")
        parser.add_argument("--known-at", metavar="TIME", help="answer from what the store held then")
        parser.add_argument("--json", action="store_true", help="print the REST shape")

    def handle(self, *, name: str | None, dimension: str, json: bool, **options: Any) -> None:
        if name and options["attribute"]:
            raise Invalid("Name the attribute once. For whose it is, use --entity.")
        options["attribute"] = name or options["attribute"]
        question = parse(Question, {key: options[key] for key in Question.model_fields if options[key]})
        answer = resolve(access=owner_access(dimension, actor=command_actor()), question=question)
        self.stdout.write(pretty_json(answer) if json else "\n".join(map(printable, _lines(answer))))


def _lines(answer: Resolution) -> Iterator[str]:
    if answer["outcome"] != "answered":
        yield answer["outcome"]
    for fact in answer["facts"]:
        yield _value(fact)
        yield f"  {_grounds(fact)}"
    if last := answer["last"]:
        ended = f"; ended by {last['ended_by']}" if "ended_by" in last else ""
        yield f"  last: {_value(last)} ({_grounds(last)}{ended})"
    rule = answer["rule"]
    for fact in answer["conflicts"]:
        yield f"  {'beats' if rule else 'rival'}: {_value(fact)} ({_grounds(fact)})"
    if rule:
        yield f"  decided by {rule['policy']}, clause {rule['clause']}"
    for candidate in answer["candidates"]:
        yield f"  --entity {candidate['id']}: {candidate['name']}"


def _value(fact: FactInfo) -> str:
    value = "" if fact["value"] is None else value_text(fact["value"])
    return f"{fact['value_name']} ({value})" if "value_name" in fact else value


def _grounds(fact: FactInfo) -> str:
    bounds = [f"from {fact['valid_from']}"] if fact["valid_from"] else []
    bounds += [f"to {fact['valid_to']}"] if fact["valid_to"] else []
    source = fact["source"]
    cited = f"{source['id']}, {source['kind']}, tier {source['tier']}"
    return f"{' '.join(bounds) or 'always'}; {cited}; {fact['id']}"
