"""Adding, editing, deleting and reverting the rows that have a history."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from django.contrib import messages
from django.contrib.admin import AdminSite
from django.contrib.admin.utils import unquote
from django.core.exceptions import ValidationError
from django.db.models import Model, QuerySet
from django.forms.utils import pretty_name
from django.http import HttpRequest, HttpResponse
from django.utils.text import capfirst
from simple_history.admin import SimpleHistoryAdmin

from core.admin.forms import ReasonForm, RowForm
from core.admin.links import page_url
from core.admin.operations import Done, Operation, Write
from core.admin.pages import OperationAdmin, posted


class Difference(NamedTuple):
    field: str
    old: str
    new: str


class VersionedAdmin(OperationAdmin, SimpleHistoryAdmin):  # type: ignore[misc]
    """A subclass names its form, and the write functions that its REST views call."""

    input_form: type[RowForm]
    # Where adding asks for less than an edit can change.
    add_form: type[RowForm] | None = None
    # For the page that confirms `remove`.
    removal: str
    erases = False
    # Shown in the history, but no write function takes them back.
    kept_on_revert: Sequence[str] = ()

    object_history_list_template = "admin/whentrue/versions.html"

    @abstractmethod
    def show(self, row: Any) -> Mapping[str, Any]:
        """A row, or a version of one, under the API's names."""

    @abstractmethod
    def create(self, write: Write) -> Model | Done: ...

    @abstractmethod
    def edit(self, write: Write) -> Model | Done: ...

    @abstractmethod
    def remove(self, write: Write) -> None: ...

    def __init__(self, model: type[Model], admin_site: AdminSite) -> None:
        super().__init__(model, admin_site)
        noun = self.opts.verbose_name
        adding = Operation(
            "add",
            f"Add {noun}",
            self._add,
            self.add_form or self.input_form,
            permission="add",
            repeatable=True,
        )
        removing = Operation(
            "delete",
            f"{'Erase' if self.erases else 'Delete'} {noun}",
            self._delete,
            explanation=f"{self.removal} This cannot be undone.",
            permission="delete",
            destructive=True,
            applies=self.is_removable,
        )
        self.saving = Operation("change", "Save", self._save)
        self.list_operations = [adding, *self.list_operations]
        self.row_operations = [*self.row_operations, removing]

    def is_removable(self, row: Any) -> bool:
        return True

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.allows(request, self.saving, obj)

    def stated(self, row: Any) -> dict[str, Any]:
        """What the history compares."""
        shown = self.show(row)
        return {name: shown[name] for name in self.input_form.editable()}

    def _done(self, result: Model | Done, verb: str) -> Done:
        return (
            result if isinstance(result, Done) else Done(f"The {self.opts.verbose_name} was {verb}.", result)
        )

    def _add(self, write: Write) -> Done:
        return self._done(self.create(write), "added")

    def _save(self, write: Write) -> Done:
        if write.values.keys() <= {"reason"}:
            return Done("Nothing differs, so nothing was saved.", write.row, messages.INFO)
        return self._done(self.edit(write), "saved")

    def _delete(self, write: Write) -> Done:
        self.remove(write)
        return Done(f"The {self.opts.verbose_name} was {'erased' if self.erases else 'deleted'}.")

    def _versions(self, request: HttpRequest, key: Any) -> QuerySet[Any]:
        versions: QuerySet[Any] = self.get_history_queryset(request, self.model.history, "id", key)
        return versions

    def _version(self, request: HttpRequest, key: Any, version_id: str) -> Any:
        is_number = version_id.isdecimal() and len(version_id) < 19
        return self._versions(request, key).filter(history_id=version_id).first() if is_number else None

    def row_view(self, request: HttpRequest, row: Any) -> HttpResponse:
        # An edit is what differs from the version that the form showed. Compared with the row as it is
        # by now, the untouched fields would undo whatever someone else has saved since.
        seen = self._version(request, row.pk, request.POST.get("version", ""))
        seen = seen or self._versions(request, row.pk).first() or row
        form = self.input_form(posted(request), stored=self.stated(seen))
        context = self.overview(request, row) | {
            "version_id": getattr(seen, "history_id", ""),
            "history_url": page_url(self.model, "history", row.pk),
        }
        return self.operate(request, self.saving, form, row, **context)

    def _key(self, object_id: str) -> Any:
        """None for what cannot be a primary key."""
        try:
            return None if "\0" in object_id else self.opts.pk.to_python(unquote(object_id))
        except ValidationError:
            return None

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        key = self._key(object_id)
        if not self.find(request, object_id) and (key is None or not self._versions(request, key).exists()):
            return self.gone(request)
        return super().history_view(request, object_id)

    def history_view_title(self, request: HttpRequest, obj: Any) -> str:
        return f"History of {self.opts.verbose_name} {obj}"

    def set_history_delta_changes(self, request: HttpRequest, page: Any) -> None:
        # The library would compare columns, by their own names, and only within one page.
        versions = list(page)
        following = page.paginator.object_list[page.end_index() : page.end_index() + 1]
        for version, earlier in zip(versions, [*versions[1:], *following], strict=False):
            pairs = _side_by_side(self.stated(earlier), self.stated(version))
            version.history_delta_changes = [pair for pair in pairs if pair.old != pair.new]

    def history_form_view(self, request: HttpRequest, object_id: str, version_id: str) -> HttpResponse:
        row, key = self.find(request, object_id), self._key(object_id)
        version = key is not None and self._version(request, key, version_id)
        if not version:
            return self.gone(request)
        context = {
            "template": "admin/whentrue/version.html",
            "title": f"{capfirst(self.opts.verbose_name)} {version.history_object}: one version",
            "version": version,
            "comparison": _side_by_side(self.stated(version), self.stated(row) if row else {}),
            "history_url": page_url(self.model, "history", key),
        }
        if not (row and self._reversal(version, row)):
            return self.page(request, row, **context)
        reverting = Operation("revert", "Revert to this version", partial(self._revert, version))
        return self.operate(request, reverting, ReasonForm(posted(request)), row, **context)

    def _reversal(self, version: Any, row: Any) -> dict[str, Any]:
        now = self.stated(row)
        then = self.stated(version).items()
        return {name: value for name, value in then if value != now[name] and name not in self.kept_on_revert}

    def _revert(self, version: Any, write: Write) -> Done:
        reason = {"reason": f"Reverted to the version of {version.history_date:%Y-%m-%d %H:%M:%S} UTC."}
        values = self._reversal(version, write.row) | reason | write.values
        return self._done(self.edit(replace(write, values=values)), "reverted")


def _side_by_side(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[Difference]:
    return [Difference(pretty_name(name), _text(value), _text(new.get(name))) for name, value in old.items()]


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return "\n".join(value)
    return "" if value is None else str(value)
