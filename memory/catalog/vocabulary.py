"""The attributes that a new dimension starts with."""

import tomllib
from functools import cache
from importlib.resources import files

from memory.catalog.attributes import AttributeInput


@cache
def starting_vocabulary() -> tuple[AttributeInput, ...]:
    groups = tomllib.loads(files(__package__).joinpath("vocabulary.toml").read_text(encoding="utf-8"))
    return tuple(
        AttributeInput(id=name, classification=classification, **described)
        for classification, group in groups.items()
        for name, described in group.items()
    )
