"""A model server on loopback, for the real client.

    def test_it(scripted):
        scripted.answers["critic"] = lambda data: {"findings": [...]}  # or scripted.on("critic", ...)
        scripted.gateway().ask(...)                      # or
        report_on(..., RunConfig(models=scripted.settings()), ..., server=scripted.server)  # or
        scripted.configure(monkeypatch); pipeline.check(...)
        assert scripted.asked("critic")[0].pictures

A function gets the request's data, with the tools' `results` from the second turn on. It returns
`calling(...)`, a dict or a pydantic model (sent as JSON), a str (sent as it
is), or a `Response` such as `error(402)` or `completion("", finish_reason="length")`. `answers["*"]` stands
for every prompt without a function; without that, such a prompt gets its answer type's empty answer.
"""

import json
import threading
from base64 import b64decode
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from pydantic import BaseModel

from pipeline.llm.gateway import Gateway
from pipeline.llm.prompt_files import prompt_text, prompt_versions
from pipeline.model.model_settings import ModelSettings, Server

KEY = "sk-scripted-0123456789"
MODEL = "scripted/model"
COST = 0.001
USAGE = {"prompt_tokens": 1000, "completion_tokens": 100, "cost": COST}


@dataclass
class Response:
    body: object = ""
    status: int = 200
    headers: dict = field(default_factory=dict)
    #: "stall" sends nothing, "dribble" sends spaces without end, and "cut" hangs up halfway.
    manner: str = "whole"


def completion(content, *, finish_reason="stop", usage=USAGE, **choice):
    if isinstance(content, BaseModel):
        content = content.model_dump_json()
    text = content if content is None or isinstance(content, str) else json.dumps(content)
    message = {"role": "assistant", "content": text}
    return Response(
        {"choices": [{"message": message, "finish_reason": finish_reason, **choice}], "usage": usage}
    )


def frame(*edges):
    """A box in a picture, as a model gives it."""
    return dict(zip(("left", "top", "right", "bottom"), edges, strict=False))


def calling(*calls):
    """A turn of tool calls, each a name and its arguments."""
    functions = ({"name": name, "arguments": a if isinstance(a, str) else json.dumps(a)} for name, a in calls)
    asked = [{"id": f"call-{n}", "type": "function", "function": each} for n, each in enumerate(functions)]
    message = {"role": "assistant", "content": None, "tool_calls": asked}
    return Response({"choices": [{"message": message, "finish_reason": "tool_calls"}], "usage": USAGE})


def rewording(wording):
    """The RFI writer's answer, with the same words for every draft."""
    return lambda data: {"rfis": [{"id": draft["id"], **wording} for draft in data["drafts"]]}


def error(status, message="Scripted.", **headers):
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return Response({"error": {"code": status, "message": message}}, status, named)


@dataclass
class Request:
    body: dict
    headers: dict

    @property
    def prompt(self):
        if "response_format" in self.body:
            return self.body["response_format"]["json_schema"]["name"]
        system = self.body["messages"][0]["content"]
        return next(name for name in prompt_versions() if system.startswith(prompt_text(name)))

    @property
    def schema(self):
        if "response_format" in self.body:
            return self.body["response_format"]["json_schema"]["schema"]
        return json.loads(self.body["messages"][0]["content"].rpartition("\n")[2])

    @property
    def data(self):
        return json.loads(self.body["messages"][1]["content"][0]["text"])

    @property
    def pictures(self):
        parts = [part for m in self.body["messages"] if m["role"] == "user" for part in m["content"][1:]]
        return [b64decode(part["image_url"]["url"].partition(",")[2]) for part in parts]

    @property
    def results(self):
        """What the tools have returned so far."""
        return [json.loads(m["content"]) for m in self.body["messages"] if m["role"] == "tool"]


class Scripted:
    def __init__(self, url):
        self.url = url
        self.server = Server(base_url=url, api_key=KEY, timeout=30, max_retries=0)
        self.answers = {}
        self.requests = []
        #: What GET /models gives.
        self.models = Response({"data": [{"id": MODEL}]})
        self.ended = threading.Event()

    def on(self, prompt, answer):
        """`answer` is a function, or what one would return."""
        self.answers[prompt] = answer

    def asked(self, prompt):
        return [request for request in self.requests if request.prompt == prompt]

    def settings(self, **others):
        return ModelSettings.one_model(MODEL, **others)

    def gateway(self, settings=None, **server):
        return Gateway.local(self.server.model_copy(update=server), settings or self.settings())

    @property
    def environment(self):
        return {"LLM_BASE_URL": self.url, "LLM_API_KEY": KEY, "LLM_MODEL": MODEL, "LLM_MAX_RETRIES": "0"}

    def configure(self, monkeypatch, **others):
        for name, value in (self.environment | others).items():
            monkeypatch.setenv(name, str(value))

    def respond(self, request):
        self.requests.append(request)
        schema = request.schema
        answer = self.answers.get(request.prompt, self.answers.get("*", lambda _: _empty(schema)))
        given = (
            answer(request.data | ({"results": request.results} if request.results else {}))
            if callable(answer)
            else answer
        )
        response = given if isinstance(given, Response) else completion(given)
        if isinstance(response.body, dict) and response.body.get("usage") is USAGE:
            # A count below what was sent would mean that the prompt was cut.
            letters = len(request.body["messages"][0]["content"]) + len(
                json.dumps([request.data, request.results, request.body.get("tools")])
            )
            tokens = 1000 * (1 + letters // 3000)
            return replace(response, body=response.body | {"usage": USAGE | {"prompt_tokens": tokens}})
        return response


def _empty(part):
    if "enum" in part:
        return part["enum"][0]
    if "anyOf" in part:
        return _empty(part["anyOf"][-1])
    if part.get("type") == "object":
        return {name: _empty(each) for name, each in part.get("properties", {}).items()}
    return {"array": [], "string": "", "boolean": False, "integer": 0, "number": 0}.get(part.get("type"))


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self._send(self.server.scripted.models)

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        headers = {name.lower(): value for name, value in self.headers.items()}
        self._send(self.server.scripted.respond(Request(body, headers)))

    def _send(self, response):
        ended = self.server.scripted.ended
        if response.manner == "stall":
            ended.wait()
            return
        data = (response.body if isinstance(response.body, str) else json.dumps(response.body)).encode()
        length = len(data) if response.manner == "whole" else 1_000_000
        with suppress(ConnectionError):
            self.send_response(response.status)
            headers = {"Content-Type": "application/json", "Content-Length": length, **response.headers}
            for name, value in headers.items():
                self.send_header(name, str(value))
            self.end_headers()
            while response.manner == "dribble" and not ended.wait(0.02):
                self.wfile.write(b" ")
            self.wfile.write(data)

    def log_message(self, *_):
        """Quiet."""


class _Server(ThreadingHTTPServer):
    request_queue_size = 64


@contextmanager
def scripted_server():
    """For benchmarks and for fixtures of a wider scope. Tests have the fixture `scripted`."""
    with _Server(("127.0.0.1", 0), _Handler) as server:
        server.scripted = Scripted(f"http://127.0.0.1:{server.server_port}/v1")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server.scripted
        finally:
            server.scripted.ended.set()
            server.shutdown()
