"""The door to language models, against scripted servers of both protocols."""

import json
import subprocess
import sys
import traceback
from typing import Literal

import pytest
from anthropic.types import Message
from openai.types.chat import ChatCompletion
from pydantic import BaseModel

from core.language_model import asking
from core.language_model.asking import ask
from core.language_model.endpoints import configured_endpoint, is_set_up
from core.language_model.failures import ModelFailure, NoLanguageModel, TimedOut, Unanswerable
from core.language_model.prompts import Exchange, Prompt
from core.language_model.tokens import Tokens
from tests.language_models import KEY, Raw, scripted_model

PRIVATE = "my diagnosis is asthma"
PROMPT = Prompt("Name the colour.", PRIVATE, [Exchange("grass", '{"colour": "green"}')])
RED = {"colour": "red"}


class Colour(BaseModel):
    colour: Literal["red", "green"]


@pytest.fixture(params=["openai", "anthropic"])
def model(request, settings):
    with scripted_model(request.param) as model:
        settings.WHENTRUE_LLM = model.settings
        yield model


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    asked = []
    monkeypatch.setattr(asking, "sleep", asked.append)
    return asked


def test_the_scripted_replies_are_what_the_providers_libraries_describe(model):
    shape = ChatCompletion if model.protocol == "openai" else Message
    assert shape.model_validate(model.answer("hello").body).model_extra == {}


def test_a_question_is_sent_last_with_its_schema_and_its_tokens_are_counted(model):
    model.will(RED)
    tokens = Tokens()
    assert ask(PROMPT, Colour, tokens=tokens, max_tokens=50).colour == "red"
    assert tokens.show() == {"requests": 1, "input": 100, "cached": 60, "output": 20}
    (sent,) = model.received
    if model.protocol == "openai":
        assert sent.headers["authorization"] == f"Bearer {KEY}"
        assert sent.body["response_format"]["json_schema"]["strict"] is True
        schema = sent.body["response_format"]["json_schema"]["schema"]
        instructions, *turns = sent.body["messages"]
    else:
        assert sent.headers["x-api-key"] == KEY and sent.headers["anthropic-version"]
        schema = sent.body["output_config"]["format"]["schema"]
        instructions, turns = sent.body["system"], sent.body["messages"]
        assert "cache_control" in json.dumps(sent.body)
    assert schema["properties"]["colour"]["enum"] == ["red", "green"]
    assert schema["additionalProperties"] is False
    assert PROMPT.instructions in json.dumps(instructions)
    assert [turn["role"] for turn in turns] == ["user", "assistant", "user"]
    assert PRIVATE in json.dumps(turns[-1])
    assert sent.body["max_tokens"] == 50
    assert not sent.body.get("tools")


def test_a_server_without_schema_mode_is_told_the_schema_in_words(model, settings):
    settings.WHENTRUE_LLM = model.settings | {"OUTPUT": "prompt"}
    model.will('Here it is:\n```json\n{"colour": "red"}\n```')
    assert ask(PROMPT, Colour).colour == "red"
    body = model.received[0].body
    assert "json_schema" not in json.dumps(body)
    assert "enum" in json.dumps(body.get("system") or body["messages"])


@pytest.mark.parametrize("key", ["", KEY])
def test_nothing_from_the_providers_own_variables_is_sent_or_followed(model, settings, monkeypatch, key):
    settings.WHENTRUE_LLM = model.settings | {"KEY": key}
    for name in ("API_KEY", "ADMIN_KEY", "AUTH_TOKEN", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "ambient")
        monkeypatch.setenv(f"ANTHROPIC_{name}", "ambient")
    with scripted_model(model.protocol) as other:
        for provider in ("OPENAI", "ANTHROPIC"):
            monkeypatch.setenv(f"{provider}_CUSTOM_HEADERS", "X-Gateway: ambient\nAuthorization: ambient")
            monkeypatch.setenv(f"{provider}_BASE_URL", other.url)
        monkeypatch.setenv("http_proxy", other.url)
        monkeypatch.setenv("no_proxy", "")
        model.will(RED)
        ask(PROMPT, Colour)
    headers = model.received[0].headers
    assert "ambient" not in json.dumps(headers)
    assert bool(headers.keys() & {"authorization", "x-api-key"}) == bool(key)
    assert other.received == []


def test_a_redirect_is_not_followed(model):
    with scripted_model(model.protocol) as other:
        model.will(Raw(307, {}, {"Location": f"{other.url}/messages"}))
        with pytest.raises(ModelFailure, match="WHENTRUE_LLM_URL"):
            ask(PROMPT, Colour)
    assert other.received == []


def test_a_busy_server_is_tried_again_when_it_asks_to_be(model, pauses):
    model.will(model.error(429, "rate_limit_error", headers={"retry-after": "7"}), model.error(529), RED)
    assert ask(PROMPT, Colour).colour == "red"
    assert pauses[0] == 7
    assert 0.75 <= pauses[1] <= 1


def test_attempts_are_bounded_and_so_is_the_wait(model, pauses):
    model.will(*[model.error(503)] * 3, model.error(429, headers={"retry-after": "3600"}), RED)
    with pytest.raises(ModelFailure, match="503"):
        ask(PROMPT, Colour)
    with pytest.raises(ModelFailure, match="limiting the rate"):
        ask(PROMPT, Colour)
    assert (len(model.received), len(pauses)) == (4, 2)


def test_an_answer_that_does_not_fit_is_sent_back_with_its_fault(model):
    model.will({"colour": "blue"}, RED, "", "red", {"color": "red"})
    tokens = Tokens()
    assert ask(PROMPT, Colour, tokens=tokens).colour == "red"
    assert "colour: Input should be" in json.dumps(model.received[1].body["messages"][-1])
    with pytest.raises(Unanswerable, match="did not fit the schema"):
        ask(PROMPT, Colour, tokens=tokens)
    assert (tokens.requests, tokens.output) == (5, 100)


def test_an_answer_that_is_cut_off_or_declined_is_not_asked_for_again(model):
    cut, declined = ("length", "content_filter") if model.protocol == "openai" else ("max_tokens", "refusal")
    model.will(model.answer('{"col', cut), model.answer("", declined))
    for cause in ("cut off", "declined"):
        with pytest.raises(Unanswerable, match=cause):
            ask(PROMPT, Colour)
    assert len(model.received) == 2


def test_a_question_too_long_for_the_model_says_so(model):
    kind = "context_length_exceeded" if model.protocol == "openai" else "invalid_request_error"
    model.will(model.error(400, kind, "prompt is too long: 250000 tokens > 200000 maximum"))
    with pytest.raises(Unanswerable, match="too long"):
        ask(PROMPT, Colour)


@pytest.mark.parametrize(
    ("status", "cause"),
    [(401, "WHENTRUE_LLM_KEY"), (404, "WHENTRUE_LLM_MODEL"), (400, "WHENTRUE_LLM_OUTPUT")],
)
def test_an_error_names_its_cause_and_quotes_neither_key_nor_text(model, caplog, status, cause):
    model.will(model.error(status, "invalid_request_error", f"{KEY} cannot say {PRIVATE}"))
    with pytest.raises(ModelFailure, match=cause) as failure:
        ask(PROMPT, Colour)
    told = caplog.text + "".join(traceback.format_exception(failure.value)) + repr(configured_endpoint())
    assert cause in caplog.text
    assert KEY not in told and PRIVATE not in told
    assert len(model.received) == 1


@pytest.mark.parametrize(
    "reply",
    [Raw(200, b"<html>", {"Content-Type": "text/html"}), Raw(200, b"{"), Raw(200, {}), Raw(200, [1])],
)
def test_a_server_that_is_no_language_model_is_a_failure_not_a_crash(model, reply):
    model.will(reply, reply, reply)
    with pytest.raises(ModelFailure):
        ask(PROMPT, Colour)


def test_a_broken_connection_is_tried_again(model):
    model.will(Raw(200, b"{", {"Content-Length": 99}), RED)
    assert ask(PROMPT, Colour).colour == "red"


def test_a_silent_server_is_given_up_on(model):
    model.will(model.silence)
    with pytest.raises(TimedOut, match="WHENTRUE_LLM_TIMEOUT"):
        ask(PROMPT, Colour, seconds=0.05)


def test_a_providers_key_alone_sets_nothing_up(settings, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "ambient")
    settings.WHENTRUE_LLM = {}
    assert not is_set_up()
    with pytest.raises(NoLanguageModel, match="Set WHENTRUE_LLM_URL"):
        configured_endpoint()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("URL", ""),
        ("URL", "models.invalid/v1"),
        ("URL", "https://ann:secret@models.invalid"),
        ("URL", "https://models.invalid:port"),
        ("PROTOCOL", "gemini"),
        ("OUTPUT", "tools"),
        ("TIMEOUT", "nan"),
        ("TIMEOUT", "soon"),
        ("KEY", "two\nsecrets"),
    ],
)
def test_a_wrong_setting_is_named(settings, name, value):
    settings.WHENTRUE_LLM = {"URL": "https://models.invalid/v1", "MODEL": "m", name: value}
    with pytest.raises(NoLanguageModel, match=f"WHENTRUE_LLM_{name}") as failure:
        configured_endpoint()
    assert "secret" not in str(failure.value)


def test_starting_imports_no_providers_library():
    code = "import django; django.setup(); import sys, config.urls; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"pydantic_ai", "openai", "anthropic"} & set(modules.split())
