"""REST: dimensions and what they describe, and the kinds and policies that they share."""

from django.urls import path
from django.utils import timezone
from rest_framework.views import APIView

from core.inputs import Name
from core.models import Dimension, SourceKind
from core.paging import Page, PageQuery, page_of_rows
from core.rest.endpoints import endpoint
from core.rows import one_of
from core.text import fold
from disclosure.access import Access, Caller
from memory.catalog import attributes, dimensions, entities, shared, sources
from memory.catalog.attributes import AttributeEdit, AttributeInfo, AttributeInput, show_attribute
from memory.catalog.dimensions import DimensionEdit, DimensionInfo, DimensionInput, show_dimension
from memory.catalog.entities import EntityEdit, EntityInfo, EntityInput, show_entity
from memory.catalog.models import ConflictPolicy
from memory.catalog.shared import (
    PolicyEdit,
    PolicyInfo,
    PolicyInput,
    SourceKindEdit,
    SourceKindInfo,
    SourceKindInput,
    show_kind,
    show_policy,
)
from memory.catalog.sources import SourceEdit, SourceInfo, SourceInput, show_source


class InstallView(APIView):
    tag = "install"


class CatalogView(APIView):
    tag = "catalog"


class Dimensions(InstallView):
    @endpoint("list_dimensions")
    def get(self, caller: Caller, query: PageQuery) -> Page[DimensionInfo]:
        """All of them for an operator key; for any other, its own."""
        return page_of_rows(dimensions.dimensions(caller), query, show_dimension, by="id")

    @endpoint("create_dimension", status=201)
    def post(self, caller: Caller, body: DimensionInput) -> DimensionInfo:
        return show_dimension(dimensions.create_dimension(caller=caller, given=body, now=timezone.now()))


class OneDimension(InstallView):
    @endpoint("read_dimension")
    def get(self, access: Access) -> DimensionInfo:
        return show_dimension(one_of(Dimension.objects.all(), access.dimension, by="id"))

    @endpoint("edit_dimension")
    def patch(self, access: Access, body: DimensionEdit) -> DimensionInfo:
        return show_dimension(dimensions.edit_dimension(access=access, edit=body))

    @endpoint("erase_dimension", status=204)
    def delete(self, access: Access) -> None:
        """Removes all its records, keys and history. This cannot be undone."""
        dimensions.erase_dimension(access=access)


class SourceKinds(InstallView):
    @endpoint("list_source_kinds")
    def get(self, caller: Caller, query: PageQuery) -> Page[SourceKindInfo]:
        return page_of_rows(SourceKind.objects.all(), query, show_kind, by="id")

    @endpoint("create_source_kind", status=201)
    def post(self, caller: Caller, body: SourceKindInput) -> SourceKindInfo:
        return show_kind(shared.create_shared(SourceKind, caller=caller, given=body))


class OneSourceKind(InstallView):
    @endpoint("read_source_kind")
    def get(self, caller: Caller, id: str) -> SourceKindInfo:
        return show_kind(one_of(SourceKind.objects.all(), id, by="id"))

    @endpoint("edit_source_kind")
    def patch(self, caller: Caller, id: str, body: SourceKindEdit) -> SourceKindInfo:
        return show_kind(shared.edit_shared(SourceKind, caller=caller, name=id, edit=body))

    @endpoint("delete_source_kind", status=204)
    def delete(self, caller: Caller, id: str) -> None:
        shared.delete_shared(SourceKind, caller=caller, name=id)


class Policies(InstallView):
    @endpoint("list_policies")
    def get(self, caller: Caller, query: PageQuery) -> Page[PolicyInfo]:
        return page_of_rows(ConflictPolicy.objects.all(), query, show_policy, by="id")

    @endpoint("create_policy", status=201)
    def post(self, caller: Caller, body: PolicyInput) -> PolicyInfo:
        return show_policy(shared.create_shared(ConflictPolicy, caller=caller, given=body))


class OnePolicy(InstallView):
    @endpoint("read_policy")
    def get(self, caller: Caller, id: str) -> PolicyInfo:
        return show_policy(one_of(ConflictPolicy.objects.all(), id, by="id"))

    @endpoint("edit_policy")
    def patch(self, caller: Caller, id: str, body: PolicyEdit) -> PolicyInfo:
        return show_policy(shared.edit_shared(ConflictPolicy, caller=caller, name=id, edit=body))

    @endpoint("delete_policy", status=204)
    def delete(self, caller: Caller, id: str) -> None:
        shared.delete_shared(ConflictPolicy, caller=caller, name=id)


class Sources(CatalogView):
    @endpoint("list_sources")
    def get(self, access: Access, query: PageQuery) -> Page[SourceInfo]:
        """All of them for `owner`; for others, those that they made."""
        return page_of_rows(sources.sources(access), query, show_source)

    @endpoint("create_source", status=201)
    def post(self, access: Access, body: SourceInput) -> SourceInfo:
        return show_source(sources.create_source(access=access, given=body))


class OneSource(CatalogView):
    @endpoint("read_source")
    def get(self, access: Access, id: str) -> SourceInfo:
        return show_source(one_of(sources.sources(access), id))

    @endpoint("edit_source")
    def patch(self, access: Access, id: str, body: SourceEdit) -> SourceInfo:
        return show_source(sources.edit_source(access=access, source_id=id, edit=body))

    @endpoint("delete_source", status=204)
    def delete(self, access: Access, id: str) -> None:
        """Refused while any fact, or any earlier version of one, cites it."""
        sources.delete_source(access=access, source_id=id)


class EntityQuery(PageQuery):
    name: Name | None = None
    """Only entities with this name or alias."""


class Entities(CatalogView):
    @endpoint("list_entities")
    def get(self, access: Access, query: EntityQuery) -> Page[EntityInfo]:
        rows = entities.entities(access)
        if query.name:
            rows = rows.filter(names__contains=[fold(query.name)])
        return page_of_rows(rows, query, show_entity)

    @endpoint("create_entity", status=201)
    def post(self, access: Access, body: EntityInput) -> EntityInfo:
        return show_entity(entities.create_entity(access=access, given=body))


class OneEntity(CatalogView):
    @endpoint("read_entity")
    def get(self, access: Access, id: str) -> EntityInfo:
        return show_entity(one_of(entities.entities(access), id))

    @endpoint("edit_entity")
    def patch(self, access: Access, id: str, body: EntityEdit) -> EntityInfo:
        return show_entity(entities.edit_entity(access=access, entity_id=id, edit=body))

    @endpoint("erase_entity", status=204)
    def delete(self, access: Access, id: str) -> None:
        """Also erases the facts about it and those whose value it is. This cannot be undone."""
        entities.erase_entity(access=access, entity_id=id)


class Attributes(CatalogView):
    @endpoint("list_attributes")
    def get(self, access: Access, query: PageQuery) -> Page[AttributeInfo]:
        return page_of_rows(attributes.attributes(access), query, show_attribute)

    @endpoint("create_attribute", status=201)
    def post(self, access: Access, body: AttributeInput) -> AttributeInfo:
        return show_attribute(attributes.create_attribute(access=access, given=body))


class OneAttribute(CatalogView):
    @endpoint("read_attribute")
    def get(self, access: Access, id: str) -> AttributeInfo:
        return show_attribute(one_of(attributes.attributes(access), id))

    @endpoint("edit_attribute")
    def patch(self, access: Access, id: str, body: AttributeEdit) -> AttributeInfo:
        return show_attribute(attributes.edit_attribute(access=access, attribute_id=id, edit=body))

    @endpoint("delete_attribute", status=204)
    def delete(self, access: Access, id: str) -> None:
        """Refused while any fact, or any earlier version of one, uses it."""
        attributes.delete_attribute(access=access, attribute_id=id)


install_urls = [
    path("dimensions", Dimensions.as_view()),
    path("dimensions/<str:dimension>", OneDimension.as_view()),
    path("source-kinds", SourceKinds.as_view()),
    path("source-kinds/<str:id>", OneSourceKind.as_view()),
    path("policies", Policies.as_view()),
    path("policies/<str:id>", OnePolicy.as_view()),
]

dimension_urls = [
    path("sources", Sources.as_view()),
    path("sources/<path:id>", OneSource.as_view()),
    path("entities", Entities.as_view()),
    path("entities/<path:id>", OneEntity.as_view()),
    path("attributes", Attributes.as_view()),
    path("attributes/<path:id>", OneAttribute.as_view()),
]
