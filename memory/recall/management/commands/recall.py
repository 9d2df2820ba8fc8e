from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from core.inputs import parse
from core.terminal import command_actor, pretty_json
from disclosure.access import owner_access
from memory.recall.recalling import RecallInput, recall


class Command(BaseCommand):
    help = "Print the facts and passages that answer a question."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("query", metavar="QUERY")
        parser.add_argument("--dimension", metavar="ID", required=True)
        parser.add_argument("--at", metavar="TIME", help="ask as at this date or timestamp (default: now)")
        parser.add_argument("--limit", metavar="N", type=int, help="the most results (default: 10)")
        parser.add_argument("--max-chars", metavar="N", type=int, help="the longest context (default: 4000)")
        parser.add_argument("--json", action="store_true", help="print the REST shape")

    def handle(self, *, dimension: str, json: bool, **options: Any) -> None:
        given = {key: options[key] for key in RecallInput.model_fields if options[key] is not None}
        asked = parse(RecallInput, given)
        recalled = recall(access=owner_access(dimension, actor=command_actor()), asked=asked)
        if json or recalled["context"]:
            self.stdout.write(pretty_json(recalled) if json else recalled["context"])
        else:
            self.stderr.write("No line fits in --max-chars." if recalled["results"] else "Nothing found.")
