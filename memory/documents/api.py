"""REST: documents, and whether they are searchable."""

from django.urls import path
from rest_framework.views import APIView

from core.paging import Page, PageQuery
from core.rest.endpoints import Reply, endpoint
from disclosure.access import Access
from memory.documents import reading, writing
from memory.documents.inputs import DocumentEdit, DocumentInput, DocumentQuery
from memory.documents.reading import DocumentInfo, PassageInfo, WholeDocument
from memory.documents.status import Status, read_status


class DocumentView(APIView):
    tag = "documents"


class Documents(DocumentView):
    @endpoint("list_documents")
    def get(self, access: Access, query: DocumentQuery) -> Page[DocumentInfo]:
        """Without their content."""
        return reading.list_documents(access, query)

    @endpoint("create_document", replies={201: DocumentInfo, 200: DocumentInfo})
    def post(self, access: Access, body: DocumentInput) -> Reply:
        """A text or a conversation, findable by its words at once. 200 if it was there already."""
        document, is_new = writing.keep_document(access=access, given=body)
        return Reply(reading.show_document(access, document), 201 if is_new else 200)


class OneDocument(DocumentView):
    @endpoint("read_document")
    def get(self, access: Access, id: str) -> WholeDocument:
        return reading.read_document(access, id)

    @endpoint("edit_document")
    def patch(self, access: Access, id: str, body: DocumentEdit) -> DocumentInfo:
        """To change what it says, erase it and send it again."""
        return reading.show_document(access, writing.edit_document(access=access, document_id=id, edit=body))

    @endpoint("erase_document", status=204)
    def delete(self, access: Access, id: str) -> None:
        """Removes the document, its history and its passages. This cannot be undone."""
        writing.erase_document(access=access, document_id=id)


class Passages(DocumentView):
    @endpoint("list_passages")
    def get(self, access: Access, id: str, query: PageQuery) -> Page[PassageInfo]:
        """The parts in which the document is searched."""
        return reading.list_passages(access, id, query)


class StatusView(DocumentView):
    @endpoint("read_status")
    def get(self, access: Access) -> Status:
        """`pending_jobs` is 0 once everything written is fully searchable."""
        return read_status(access)


dimension_urls = [
    path("status", StatusView.as_view()),
    path("documents", Documents.as_view()),
    path("documents/<path:id>/passages", Passages.as_view()),
    path("documents/<path:id>", OneDocument.as_view()),
]
