from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from core.worker import work


class Command(BaseCommand):
    help = "Run background jobs, such as making vectors. `serve` does this too."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--until-done", action="store_true", help="stop once no job is left")

    def handle(self, *, until_done: bool, **options: Any) -> None:
        work(until_done=until_done)
