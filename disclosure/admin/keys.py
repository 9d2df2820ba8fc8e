from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from core.admin.fields import Line, Suggesting
from core.admin.filters import BY_DIMENSION, typed_filter
from core.admin.forms import TenantForm
from core.admin.links import link_to
from core.admin.operations import Done, Operation, Write
from core.admin.pages import OperationAdmin
from core.errors import NotFound
from disclosure.admin.staff import access_of
from disclosure.keys import IssuedKey, issue_key, revoke_key
from disclosure.models import Key, Requester
from disclosure.requesters import create_requester_key, revoke_requester_key

_SHOWN_ONCE = "The key is shown once, on the next page."


class KeyForm(TenantForm):
    requester = Line(
        "The id of the requester that will hold it.", required=True, widget=Suggesting(Requester)
    )


def _create_for_requester(write: Write) -> HttpResponse:
    access = access_of(write)
    try:
        issued = create_requester_key(access=access, requester_id=write.values["requester"])
    except NotFound as problem:
        raise problem.renamed("requester") from None
    return _show_once(write, issued)


def _create_for_operator(write: Write) -> HttpResponse:
    return _show_once(write, issue_key(requester=None, now=timezone.now()))


def _show_once(write: Write, issued: IssuedKey) -> HttpResponse:
    # In this very response: to outlive a redirect, the key would have to be stored.
    row = Key.objects.get(id=issued["id"])
    pages = KeyAdmin(Key, admin.site)
    return pages.page(write.request, row, "admin/disclosure/new_key.html", title="New key", key=issued["key"])


def _revoke(write: Write) -> Done:
    key = write.row
    if key.requester:
        revoke_requester_key(access=access_of(write), requester_id=key.requester.public_id, key_id=key.id)
    else:
        revoke_key(among=Key.objects.filter(requester=None), key_id=key.id, now=timezone.now())
    return Done("The key was revoked.", key)


@admin.register(Key)
class KeyAdmin(OperationAdmin):
    list_operations = [
        Operation("add", "Add key", _create_for_requester, KeyForm, _SHOWN_ONCE, permission="add"),
        Operation(
            "add-operator",
            "Add operator key",
            _create_for_operator,
            explanation="An operator key creates dimensions, and reads and writes everything in all of them. "
            + _SHOWN_ONCE,
            permission="add",
            superusers_only=True,
        ),
    ]
    row_operations = [
        Operation(
            "revoke",
            "Revoke key",
            _revoke,
            explanation="The key stops working from the next request. This cannot be undone.",
            destructive=True,
            applies=lambda key: key.revoked_at is None,
        )
    ]
    list_display = ["id", "holder", "dimension_id", "works", "created_at", "revoked_at"]
    list_select_related = ["requester"]
    list_filter = [BY_DIMENSION, typed_filter("requester", Requester)]
    search_fields = ["id", "requester__public_id"]
    ordering = ["-created_at"]

    def allows(self, request: HttpRequest, operation: Operation, row: Any = None) -> bool:
        is_operators = row is not None and row.requester_id is None
        return super().allows(request, operation, row) and (request.user.is_superuser or not is_operators)

    def details(self, request: HttpRequest, row: Key) -> Iterator[tuple[str, object]]:
        yield from super().details(request, row)
        yield "Holder", link_to(row.requester) if row.requester else self.holder(row)
        yield "Created", row.created_at
        yield "Revoked", row.revoked_at or "No"

    def holder(self, key: Key) -> str:
        return key.requester.public_id if key.requester else "(operator)"

    @admin.display(boolean=True)
    def works(self, key: Key) -> bool:
        return key.revoked_at is None
