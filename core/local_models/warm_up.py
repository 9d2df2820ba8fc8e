"""Gets the models ready before a request needs them."""

import logging
import threading

from core.local_models.embedder import embed_query
from core.local_models.files import ModelUnavailable
from core.local_models.loading import require
from core.local_models.reranker import reranker_name


def warm_up() -> None:
    """Loads the embedder if it is on this machine. No job needs the reranker, so it is fetched here."""
    embed_query("")
    if reranker_name():
        threading.Thread(target=_fetch_reranker, daemon=True).start()


def _fetch_reranker() -> None:
    try:
        require(reranker_name())
    except ModelUnavailable as error:
        logging.getLogger(__name__).warning("%s Searching without it.", error)
