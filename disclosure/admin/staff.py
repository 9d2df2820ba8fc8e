"""Admin staff are `owner` with write tier 1 in every dimension."""

from core.admin.fields import Line, Offering
from core.admin.operations import Write
from core.errors import NotFound
from disclosure.access import Access, Caller, owner_access
from disclosure.models import CLASSIFICATIONS


def access_of(write: Write) -> Access:
    try:
        return owner_access(write.dimension or "", actor=write.actor)
    except NotFound as problem:
        raise problem.renamed("dimension") from None


def caller_of(write: Write) -> Caller:
    return Caller(write.actor)


def classification(help_text: str, *, required: bool = True, initial: str | None = None) -> Line:
    """Any word is a classification, so the built-in ones are only offered."""
    return Line(help_text, required=required, initial=initial, widget=Offering(lambda: CLASSIFICATIONS))
