"""REST: asking in words."""

from django.urls import path

from core.rest.endpoints import endpoint
from disclosure.access import Access
from memory.facts.api import AnswerView
from memory.recall.recalling import RecallInput, recall
from memory.recall.results import Recalled


class Recall(AnswerView):
    @endpoint("recall")
    def post(self, access: Access, body: RecallInput) -> Recalled:
        """The facts and passages that answer a question, best first, and the same as text for a model."""
        return recall(access=access, asked=body)


dimension_urls = [path("recall", Recall.as_view())]
