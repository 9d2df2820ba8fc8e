from argparse import ArgumentParser
from functools import partial
from typing import Any

from django.core.management import BaseCommand

from core.errors import Problem
from core.ports import reserve
from core.server import serve


class Command(BaseCommand):
    help = "Serve the API and the admin, and run background jobs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="address to listen on (default: %(default)s)")
        parser.add_argument(
            "--port", type=int, default=8000, help="0 picks a free one (default: %(default)s)"
        )
        parser.add_argument("--workers", type=int, default=1, help="processes (default: %(default)s)")
        parser.add_argument("--demo", action="store_true", help="load the dimension `demo`, and print a key")

    def handle(self, *, host: str, port: int, workers: int, demo: bool, **options: Any) -> None:
        if not 0 <= port <= 65535:
            raise Problem("--port must be between 0 and 65535.")
        if workers < 1:
            raise Problem("--workers must be at least 1.")
        with reserve(host, port) as address:
            lines = [
                f"API:    {address.url}/api/v1",
                f"MCP:    {address.url}/mcp",
                f"Docs:   {address.url}/api/docs",
                f"Admin:  {address.url}/admin/",
                *(_install_demo(address.url) if demo else []),
            ]
            serve(address, workers=workers, on_ready=partial(self._print, lines))

    def _print(self, lines: list[str]) -> None:
        self.stdout.write("\n".join(lines))
        self.stdout.flush()


def _install_demo(url: str) -> list[str]:
    from fixtures.demo import install_demo  # a plain start has no use for the demo's data

    login = install_demo()
    question = f"{url}/api/v1/dimensions/demo/resolve?attribute=address"
    return [
        f"Login:  {login.username} / {login.password}",
        f"Key:    {login.key}",
        "",
        f"curl -H 'Authorization: Bearer {login.key}' '{question}'",
    ]
