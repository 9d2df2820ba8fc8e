"""An optional second opinion on the best few results, by the cross-encoder that WHENTRUE_RERANKER names."""

from collections.abc import Sequence

from django.conf import settings

from core.local_models.loading import run_if_present

# It reads each text with the question, which takes far longer than the search did.
MOST_RERANKED = 20

_SHORT_NAMES = {"english": "cross-encoder/ms-marco-MiniLM-L6-v2"}


def reranker_name() -> str:
    """Empty if there is none."""
    return _SHORT_NAMES.get(settings.WHENTRUE_RERANKER, settings.WHENTRUE_RERANKER)


def judge(question: str, texts: Sequence[str]) -> list[float] | None:
    """How well each text answers; higher is better. None while the model is absent or failing."""
    logits = []
    for text in texts:
        if (output := run_if_present(reranker_name(), (question, text))) is None:
            return None
        logits.append(float(output.flat[-1]))
    return logits
