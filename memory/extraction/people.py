"""From a name in a text to an entity. A name that might be an existing one is never given a new entity."""

from core.errors import Invalid
from core.inputs import parse
from core.words import tokenize
from disclosure.access import Access
from memory.catalog.entities import EntityInput, add_entities, entities, find_entities, not_one_entity
from memory.catalog.models import SELF
from memory.catalog.names import name_words, part_key, whole_key
from memory.extraction.cues import has
from memory.extraction.grounding import Name

_MOST_WORDS_IN_A_NAME = 6
_MOST_LISTED = 20


def entity_for(access: Access, name: Name, *, classification: str, created: list[str]) -> str:
    """Its id, which is added to `created` if it is new. The caller holds the dimension's lock alone."""
    matches = find_entities(access, [name.text]).get(name.text, [])
    if len(matches) == 1:
        return matches[0].public_id
    if matches:
        raise not_one_entity(access, name.text, matches, "entity")
    if not (name.takes_part or _is_a_name(name.text)):
        raise Invalid(f"{name.text!r} is not a name.")
    alike = _alike(access, name.text)
    if alike == [SELF] and name.takes_part and len(name_words(name.text)) == 1:
        return SELF
    if alike:
        raise Invalid(
            f"{name.text!r} may be {' or '.join(alike)}, or someone new. "
            "Add it as an alias, or create the entity."
        )
    if not access.is_owner:
        raise Invalid(f"There is no entity {name.text!r}, and only the audience `owner` may create one.")
    # The name comes from the document, and is as secret.
    given = parse(EntityInput, {"name": name.text, "classification": classification})
    created += add_entities(access=access, given=[given])
    return created[-1]


def _is_a_name(text: str) -> bool:
    tokens = tokenize(text)
    describes = (
        all(token.is_stop for token in tokens) or has("companion", tokens) or has("speakers_own", tokens)
    )
    return not (describes or text[0].islower() or len(text.split()) > _MOST_WORDS_IN_A_NAME)


def _alike(access: Access, name: str) -> list[str]:
    """Those whose name holds this one, as "Maya Lee" holds "Maya", or is its first word."""
    keys = [word.key for word in name_words(name)]
    if not keys:
        return []
    rows = entities(access)
    longer = rows.filter(search_keys__contains=[part_key(key) for key in keys])
    shorter = rows.filter(search_keys__contains=[whole_key(keys[:1])])
    return list((longer | shorter).order_by("public_id").values_list("public_id", flat=True)[:_MOST_LISTED])
