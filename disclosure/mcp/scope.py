"""Which dimension a tool's call is about, and for what purpose."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from core.errors import Invalid
from core.inputs import Id, Input, parse
from disclosure.access import Access, Caller
from disclosure.authentication import open_dimension


class Scope(Input):
    """Given on the URL, or as arguments of any tool."""

    dimension: Id | None = None
    purpose: Id | None = None


@dataclass(frozen=True)
class Client:
    """What one HTTP request says of its sender."""

    key: str
    caller: Caller
    fixed: Scope

    def open(self, arguments: Mapping[str, Any], *, now: datetime) -> tuple[Access, dict[str, Any]]:
        """The call's access, and the arguments that are left for its endpoint."""
        rest = dict(arguments)
        asked = parse(Scope, {name: rest.pop(name) for name in Scope.model_fields if name in rest})
        dimension = _agreed("dimension", self.fixed.dimension, asked.dimension) or self.caller.dimension
        if dimension is None:
            raise Invalid(
                "An operator key must name one: as this argument, or on the URL as /mcp?dimension=ID.",
                field="dimension",
            )
        purpose = _agreed("purpose", self.fixed.purpose, asked.purpose)
        return open_dimension(key=self.key, dimension=dimension, purpose=purpose, now=now), rest


def _agreed(field: str, fixed: str | None, asked: str | None) -> str | None:
    # A person wrote the URL and a model writes the arguments, so the URL wins.
    if fixed and asked and asked != fixed:
        raise Invalid(f"The URL fixes it as {fixed!r}. Leave this argument out.", field=field)
    return fixed or asked
