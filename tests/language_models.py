"""A scripted language model: a loopback server that speaks OpenAI's Chat Completions or Anthropic's Messages.

Its replies have the fields of `ChatCompletion` and `Message` in the providers' own libraries.
"""

import json
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PATHS = {"openai": "/v1/chat/completions", "anthropic": "/v1/messages"}
MODELS = {"openai": "scripted", "anthropic": "claude-sonnet-4-6"}
KEY = "sk-the-configured-key"


@dataclass
class Raw:
    """A reply as it goes over the wire."""

    status: int
    body: object
    headers: dict = field(default_factory=dict)


@dataclass
class Received:
    headers: dict
    body: dict


class ScriptedModel:
    """Each of `script` is used once: a `Raw`, the model's text, its JSON, or a function that returns one."""

    def __init__(self, protocol):
        self.protocol = protocol
        self.script = []
        self.received = []
        self.url = ""
        self.closing = threading.Event()

    @property
    def settings(self):
        return {"URL": self.url, "MODEL": MODELS[self.protocol], "KEY": KEY, "PROTOCOL": self.protocol}

    def will(self, *replies):
        self.script += replies

    def silence(self):
        """For a script: no reply until the test is over."""
        self.closing.wait()
        return ""

    def answer(self, text, stop=None):
        if self.protocol == "openai":
            message = {"role": "assistant", "content": text, "refusal": None}
            choice = {"index": 0, "message": message, "finish_reason": stop or "stop", "logprobs": None}
            usage = {"prompt_tokens": 100, "completion_tokens": 20, "total_tokens": 120}
            usage["prompt_tokens_details"] = {"cached_tokens": 60}
            body = {"object": "chat.completion", "created": 1700000000, "choices": [choice]}
        else:
            usage = {"input_tokens": 40, "cache_read_input_tokens": 60, "output_tokens": 20}
            body = {"type": "message", "role": "assistant", "content": [{"type": "text", "text": text}]}
            body |= {"stop_reason": stop or "end_turn", "stop_sequence": None}
        return Raw(200, {"id": "reply-1", "model": MODELS[self.protocol], "usage": usage, **body})

    def error(self, status, kind="api_error", message="It failed.", headers=None):
        if self.protocol == "openai":
            body = {"error": {"message": message, "type": kind, "param": None, "code": kind}}
        else:
            body = {"type": "error", "error": {"type": kind, "message": message}}
        return Raw(status, body, headers or {})

    def reply_to(self, path, received):
        self.received.append(received)
        if path.partition("?")[0] != PATHS[self.protocol] or not self.script:
            return self.error(404, "not_found_error")
        reply = self.script.pop(0)
        reply = reply() if callable(reply) else reply
        if isinstance(reply, Raw):
            return reply
        return self.answer(reply if isinstance(reply, str) else json.dumps(reply))


@contextmanager
def scripted_model(protocol="openai"):
    model = ScriptedModel(protocol)

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            sent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            headers = {name.lower(): value for name, value in self.headers.items()}
            reply = model.reply_to(self.path, Received(headers, sent))
            body = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
            with suppress(ConnectionError):
                self.send_response(reply.status)
                described = {"Content-Type": "application/json", "Content-Length": len(body)}
                for name, value in (described | reply.headers).items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(body)

        def log_message(self, *arguments):
            """Tests print no access log."""

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        model.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        try:
            yield model
        finally:
            model.closing.set()
            server.shutdown()
