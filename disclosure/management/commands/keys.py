from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand
from django.utils import timezone

from core.errors import Invalid
from core.terminal import command_actor, pretty_json
from disclosure.access import owner_access
from disclosure.keys import issue_key, revoke_key, show_key
from disclosure.models import Key
from disclosure.requesters import create_requester_key, keys_of


class Command(BaseCommand):
    help = "Create, list or revoke keys."

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        for action, does in (("create", "print a new key, and nothing else"), ("list", "list keys by id")):
            options = actions.add_parser(action, help=does)
            whose = options.add_mutually_exclusive_group(required=True)
            whose.add_argument("--operator", action="store_true", help="`owner` in every dimension")
            whose.add_argument("--requester", metavar="ID", help="a requester of --dimension")
            options.add_argument("--dimension", metavar="ID")
            options.add_argument("--json", action="store_true", help="print the REST shape")
        actions.add_parser("revoke", help="stop a key from working").add_argument(
            "id", help="as `list` shows it"
        )

    def handle(self, *, action: str, **options: Any) -> None:
        if action == "revoke":
            revoke_key(among=Key.objects.all(), key_id=options["id"], now=timezone.now())
            return
        requester, dimension = options["requester"], options["dimension"]
        if bool(requester) != bool(dimension):
            raise Invalid("Give either --operator alone, or --requester with --dimension.")
        access = owner_access(dimension, actor=command_actor()) if dimension else None
        if action == "create":
            issued = (
                create_requester_key(access=access, requester_id=requester)
                if access
                else issue_key(requester=None, now=timezone.now())
            )
            self.stdout.write(pretty_json(issued) if options["json"] else issued["key"])
            return
        rows = (
            keys_of(access=access, requester_id=requester) if access else Key.objects.filter(requester=None)
        )
        keys = [show_key(row) for row in rows.order_by("created_at")]
        if options["json"]:
            self.stdout.write(pretty_json({"results": keys, "next": None}))
            return
        for key in keys:
            revoked = f"  revoked {key['revoked_at']}" if key["revoked_at"] else ""
            self.stdout.write(f"{key['id']}  created {key['created_at']}{revoked}")
