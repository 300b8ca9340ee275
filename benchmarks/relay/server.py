"""Holds each request until its reply is in the conversation's folder."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Event, Thread
from typing import Any

from benchmarks.relay.chat import Count, Message, by_rule, laid_out, pictures_of, texts_of, tokens_of
from benchmarks.relay.conversation import CLOSED, POLL, Conversation, compact, conversations

Json = dict[str, Any]


class Turn:
    """One request."""

    def __init__(self, request: Mapping[str, Any], folder: Path) -> None:
        self.request = request
        self.messages: list[Message] = request["messages"]
        self.tools = [tool["function"] for tool in request.get("tools", ())]
        self.form = request.get("response_format", {}).get("json_schema", {})
        replies = [at for at, message in enumerate(self.messages) if message["role"] == "assistant"]
        self.number = len(replies) + 1
        #: The messages of the turn before.
        self.before = self.messages[: replies[-1]] if replies else []
        first = self.messages[: replies[0]] if replies else self.messages
        prompt = re.sub(r"\W", "_", self.form.get("name", "plain"))
        self.conversation = Conversation(folder / f"{prompt}-{self._hash(first)}")

    def post(self) -> None:
        """A reply that was given to other tool results is dropped, since its ids may name other lines."""
        own, name = self.conversation, f"turn-{self.number}"
        own.folder.mkdir(exist_ok=True)
        may_call = bool(self.tools) and self.request.get("tool_choice") != "none"
        asked = {"hash": self._hash(self.messages), "may_call": may_call}
        if (earlier := own.load(f"{name}.json")) != asked:
            if earlier:
                own.forget_from(self.number)
            system = [text for m in self.messages if m["role"] == "system" for text in texts_of(m)]
            own.write("system.txt", "\n".join(system))
            own.write("tools.txt", "\n".join(map(compact, self.tools)))
            own.write("schema.json", compact(self.form.get("schema", {})))
            own.write(f"{name}.txt", "\n".join(self._additions()))
            own.write(f"{name}.json", compact(asked))
        own.write("waiting", str(self.number))

    def completion(self, reply: Any, count: Count) -> Json:
        message = self._message(reply)
        standing = sum(count(compact(each)) for each in (self.tools, self.form) if each)
        cached = standing + tokens_of(self.before, count) if self.before else 0
        sent = (cached or standing) + tokens_of(self.messages[len(self.before) :], count)
        said = tokens_of([message], count)
        usage = {
            "prompt_tokens": sent,
            "completion_tokens": said,
            "total_tokens": sent + said,
            "prompt_tokens_details": {"cached_tokens": cached},
        }
        self.conversation.write(f"usage-{self.number}.json", compact(usage))
        reason = "tool_calls" if "tool_calls" in message else "stop"
        return {
            "id": f"{self.conversation.folder.name}-{self.number}",
            "object": "chat.completion",
            "model": self.request["model"],
            "choices": [{"index": 0, "finish_reason": reason, "message": message}],
            "usage": usage,
        }

    def _message(self, reply: Any) -> Json:
        if "tool_calls" not in reply:
            return {"role": "assistant", "content": compact(reply)}
        calls = [
            {
                "id": f"call_{self.number}_{at}",
                "type": "function",
                "function": {"name": call["name"], "arguments": compact(call["arguments"])},
            }
            for at, call in enumerate(reply["tool_calls"], start=1)
        ]
        return {"role": "assistant", "content": None, "tool_calls": calls}

    def _additions(self) -> Iterator[str]:
        """Saves the pictures, which are numbered through the whole conversation."""
        number = sum(len(pictures_of(message)) for message in self.before)
        calls: dict[str, Json] = {}
        for message in self.messages[len(self.before) :]:
            calls |= {call["id"]: call["function"] for call in message.get("tool_calls", ())}
            if call := calls.get(message.get("tool_call_id", "")):
                yield f"--- {call['name']} {call['arguments']}"
            if message["role"] in ("user", "tool"):
                yield from map(laid_out, texts_of(message))
            for picture in pictures_of(message):
                number += 1
                file = self.conversation.folder / f"turn-{self.number}-picture-{number}.png"
                file.write_bytes(picture)
                yield f"Picture {number}: {file}"

    def _hash(self, messages: Sequence[Message]) -> str:
        held = json.dumps([self.tools, self.form, messages], sort_keys=True)
        return sha256(held.encode()).hexdigest()[:12]


class _Server(ThreadingHTTPServer):
    request_queue_size = 512


@contextmanager
def relay(folder: Path, count: Count = by_rule, port: int = 0) -> Iterator[str]:
    """Gives the LLM_BASE_URL. Replies that are in the folder already are replayed."""
    folder = folder.resolve()
    stopped = Event()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            try:
                turn = Turn(json.loads(self.rfile.read(int(self.headers["Content-Length"]))), folder)
            except (ValueError, KeyError, TypeError):
                self.send_error(400, "Not a chat completion request")
                return
            turn.post()
            while (reply := turn.conversation.load(f"reply-{turn.number}.json")) is None:
                if stopped.wait(POLL):
                    return
            body = json.dumps(turn.completion(reply, count)).encode()
            with suppress(ConnectionError):
                self.send_response(200)
                self.send_header("Content-Type", "application/json")
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                self.wfile.write(body)

        def log_message(self, *_: Any) -> None:
            """The folder is the log."""

    _open(folder)
    with _Server(("127.0.0.1", port), Handler) as server:
        Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1"
        finally:
            stopped.set()
            server.shutdown()
            (folder / CLOSED).touch()


def _open(folder: Path) -> None:
    """What an earlier run asked for is not waited for, nor counted, until this run asks for it too."""
    folder.mkdir(parents=True, exist_ok=True)
    for each in conversations(folder):
        for file in (each.folder / "waiting", *each.folder.glob("usage-*")):
            file.unlink(missing_ok=True)
    (folder / CLOSED).unlink(missing_ok=True)
