"""What happens to documents when a row that they depend on changes, and to passages when a document does."""

from core import jobs, registry
from core.errors import InUse
from core.history import history_model
from core.models import Dimension, Source
from core.periods import read_moment
from memory.documents.indexing import EMBEDDING_JOB, reindex_document, unindex_document
from memory.documents.models import Document
from memory.documents.vectors import embed_some


def register() -> None:
    jobs.declare(EMBEDDING_JOB, embed_some)
    registry.after_edit(Document, {"title", "classification"}, reindex_document)
    registry.after_edit(Dimension, {"timezone"}, _redate)
    registry.before_removal(Document, unindex_document)
    registry.before_removal(Source, _keep_if_cited)


def _redate(dimension: Dimension) -> None:
    """A stated day stays as it is and means another moment, in earlier versions too."""
    for model in (Document, history_model(Document)):
        rows = model.objects.filter(dimension_id=dimension.id, written__isnull=False)
        days = rows.exclude(written__endswith="Z").order_by().values_list("written", flat=True).distinct()
        for day in days:
            rows.filter(written=day).update(written_at=read_moment(str(day), dimension.zone, "timezone"))


def _keep_if_cited(source: Source) -> None:
    versions = history_model(Document).objects.filter(dimension_id=source.dimension_id, source=source)
    if citing := versions.values_list("public_id", flat=True)[:1]:
        raise InUse(
            f"Documents such as {citing[0]} use {source.public_id!r}, or once did. Erase them first.",
            field="id",
        )
