"""Which model is asked, and where."""

from dataclasses import dataclass, field
from math import isfinite
from urllib.parse import urlsplit

from django.conf import settings

from core.language_model.failures import NoLanguageModel

_DEFAULT_SECONDS = 120.0


@dataclass(frozen=True)
class Endpoint:
    model: str
    url: str
    protocol: str = "openai"
    key: str = field(default="", repr=False)
    # `schema` has the server hold its output to the schema; `prompt` only describes the schema.
    output: str = "schema"
    # For one question, with all its attempts.
    seconds: float = _DEFAULT_SECONDS

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""


def is_set_up() -> bool:
    """True for wrong settings too, so that they are reported rather than taken for none."""
    return bool(settings.WHENTRUE_LLM.get("MODEL") or settings.WHENTRUE_LLM.get("URL"))


def configured_endpoint() -> Endpoint:
    given = settings.WHENTRUE_LLM
    if not (given.get("MODEL") and given.get("URL")):
        raise NoLanguageModel(
            "No language model is set up. Set WHENTRUE_LLM_URL to an OpenAI-compatible or Anthropic "
            "endpoint, WHENTRUE_LLM_MODEL to the model's name and, if it needs one, WHENTRUE_LLM_KEY."
        )
    url, key = _url(given["URL"]), given.get("KEY", "")
    if not (key.isascii() and key.isprintable()):
        raise NoLanguageModel("WHENTRUE_LLM_KEY holds a character that an HTTP header cannot.")
    usual = "anthropic" if urlsplit(url).hostname == "api.anthropic.com" else "openai"
    return Endpoint(
        model=given["MODEL"],
        url=url,
        protocol=_choice("PROTOCOL", given.get("PROTOCOL") or usual, "openai", "anthropic"),
        key=key,
        output=_choice("OUTPUT", given.get("OUTPUT") or "schema", "schema", "prompt"),
        seconds=_seconds(given.get("TIMEOUT") or _DEFAULT_SECONDS),
    )


def _url(text: str) -> str:
    try:
        parts = urlsplit(text)
        is_plain = text.isprintable() and not (parts.username or parts.password or parts.query)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and is_plain:
            return text.rstrip("/")
    except ValueError:
        pass
    raise NoLanguageModel(
        "WHENTRUE_LLM_URL must look like https://host/v1, with no password or query. "
        "A key goes in WHENTRUE_LLM_KEY."
    )


def _choice(name: str, given: str, *choices: str) -> str:
    if given not in choices:
        raise NoLanguageModel(f"WHENTRUE_LLM_{name} must be {' or '.join(choices)}.")
    return given


def _seconds(given: str | float) -> float:
    try:
        if isfinite(seconds := float(given)) and seconds > 0:
            return seconds
    except ValueError:
        pass
    raise NoLanguageModel("WHENTRUE_LLM_TIMEOUT must be a number of seconds above 0.")
