"""Values: checked against their attribute's type, stored as text, and compared by key."""

import json
import re
from decimal import Decimal
from hashlib import blake2b
from math import isfinite
from zoneinfo import ZoneInfo

from core.errors import Invalid
from core.inputs import refuse_nul
from core.periods import read_stamp
from core.text import fold

Value = str | int | float | bool

MAX_LENGTH = 10_000
NO_VALUE = 0

# Copying one is quicker than setting one up.
_HASHER = blake2b(digest_size=8)
_NUMBER = re.compile(r"[+-]?(?:\d{1,300}\.?\d{0,300}|\.\d{1,300})(?:[eE][+-]?\d{1,3})?", re.ASCII)
_BOOLEANS = {"true": "true", "yes": "true", "1": "true", "false": "false", "no": "false", "0": "false"}


def digest(text: str) -> int:
    """64 bits, and never `NO_VALUE`. Digests are only compared within one slot, where that is ample."""
    hasher = _HASHER.copy()
    hasher.update(text.encode())
    return int.from_bytes(hasher.digest(), signed=True) or 1


def value_key(stored: str, value_type: str) -> int:
    return digest(fold(stored) if value_type == "text" else stored)


def stored_value(value: object, value_type: str, zone: ZoneInfo, field: str) -> str:
    """The one spelling that is stored. For an entity, still the name as given."""
    if isinstance(value, str):
        text = value
    elif isinstance(value, float) and not isfinite(value):
        raise Invalid("This number is too large. Send it as text.", field=field)
    elif isinstance(value, int | float) and (value_type == "boolean" or not isinstance(value, bool)):
        text = json.dumps(value)
    else:
        sent = {bool: "true or false", list: "a list", dict: "an object"}.get(type(value), "that")
        raise Invalid(f"This attribute's type is {value_type}. Send one such value, not {sent}.", field=field)
    if len(text) > MAX_LENGTH:
        raise Invalid(f"Longer than the limit of {MAX_LENGTH:,} characters.", field=field)
    refuse_nul(text, field)
    if not (bare := text.strip()):
        raise Invalid("Empty. To end a value, record a change whose value is null.", field=field)
    if value_type == "text":
        return text
    if value_type == "number":
        return _number(bare, field)
    if value_type == "date":
        return read_stamp(bare, zone, field).text
    if value_type == "boolean":
        if bare.lower() not in _BOOLEANS:
            raise Invalid(
                f"This attribute's type is boolean, and {bare!r} is not true or false.", field=field
            )
        return _BOOLEANS[bare.lower()]
    return bare


def _number(text: str, field: str) -> str:
    if not _NUMBER.fullmatch(text):
        raise Invalid(f"This attribute's type is number, and {text!r} is not one. Write 1234.5.", field=field)
    exact = Decimal(text)
    if exact == exact.to_integral_value() and exact.adjusted() < 300:
        return str(int(exact))
    if Decimal(repr(float(exact))) != exact:
        raise Invalid(f"{text!r} has more digits than a number keeps. Round it, or use text.", field=field)
    return repr(float(exact))


def shown_value(stored: str | None, value_type: str) -> Value | None:
    if stored is not None and value_type in ("number", "boolean"):
        value: Value = json.loads(stored)
        return value
    return stored


def value_text(value: Value) -> str:
    return value if isinstance(value, str) else json.dumps(value)
