"""What is said to a model. The wording lives in each app's `prompts` folder."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from django.template import Context, Engine
from django.template.utils import get_app_template_dirs


class Exchange(NamedTuple):
    question: str
    answer: str


@dataclass(frozen=True)
class Prompt:
    """Sent in this order. Servers cache a prompt's start, so whatever varies most belongs in `question`."""

    instructions: str
    question: str
    # Worked examples, or the earlier steps of a loop. Sent between the two.
    exchanges: Sequence[Exchange] = ()


def wording(name: str, /, **values: object) -> str:
    """The Django template `prompts/NAME.txt`. Values are put in as they are, and never read as templates."""
    return _engine().get_template(f"{name}.txt").render(Context(values, autoescape=False)).strip()


@cache
def _engine() -> Engine:
    return Engine(dirs=[str(folder) for folder in get_app_template_dirs("prompts")], autoescape=False)
