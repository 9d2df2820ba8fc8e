"""The forms that state a fact, state a change and correct either."""

from core.admin.fields import Line, Paragraph, Suggesting, flag, time
from core.admin.forms import TenantForm
from core.models import Source
from disclosure.admin.staff import classification
from memory.catalog.models import SELF, Attribute, Entity


class FactForm(TenantForm):
    entity = Line("An id, a name or an alias.", required=True, initial=SELF, widget=Suggesting(Entity))
    attribute = Line(required=True, widget=Suggesting(Attribute))
    value = Paragraph(
        "Text, a number, a date, true or false, or an entity, as the attribute takes.", required=True
    )
    valid_from = time("Empty: the day on which it was recorded.")
    valid_to = time("A day, month or year is included; a timestamp is not. Empty: no known end.")
    source = Line("The id of a source. Without one, a new fact is an own note.", widget=Suggesting(Source))
    recorded_at = time("When the source said it. Without one, a new fact is recorded now.")
    classification = classification(
        "Needed to read this fact, besides its attribute's and its entity's.", required=False
    )
    id = Line("Empty: a generated one. Cannot be changed later.")


class ChangeForm(FactForm):
    field_order = [
        "dimension",
        "entity",
        "attribute",
        "value",
        "replaces",
        "valid_from",
        "valid_to",
        "temporary",
    ]

    value = Paragraph("A change may leave it empty: it then ends earlier facts and states nothing.")
    replaces = Paragraph(
        "For a change: the old value, or its fact's id. Required if the attribute holds many."
    )
    temporary = flag("For a change: what it ends returns when its period is over.")


class CorrectionForm(ChangeForm):
    field_order = [*FactForm.base_fields, "change", "replaces", "temporary"]
    never_cleared = ("source", "recorded_at")

    change = flag("It also says that the world changed here, and so ends earlier facts.")
