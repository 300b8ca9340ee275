"""The scripted model: the same answer to the same question, and a bill of all that it was asked."""

import json
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from tests.scripted import rewording, scripted_server

#: Seconds an answer. It gives faults time to land in the middle of a call.
DELAY = 0.3


@dataclass(frozen=True)
class Asked:
    #: The hash of the whole request.
    question: str
    at: float


@contextmanager
def billing_model() -> Iterator[tuple[dict[str, str], list[Asked]]]:
    """Yields the app's settings for it, and the bill. An answer's `completion_tokens` is its line, from 1."""
    bill: list[Asked] = []
    lock = threading.Lock()
    with scripted_server() as scripted:
        scripted.on("completeness", _objections)
        scripted.on("rfi", rewording({"question": "Which is right?"}))
        answer = scripted.respond

        def respond(request: Any) -> Any:
            question = sha256(json.dumps(request.body, sort_keys=True).encode()).hexdigest()
            with lock:
                bill.append(Asked(question, time.time()))
                line = len(bill)
            time.sleep(DELAY)
            response = answer(request)
            response.body["usage"] = response.body["usage"] | {"completion_tokens": line}
            return response

        scripted.respond = respond
        # One RFI at a time, so that a fault can land between a step's recorded answer and its end.
        yield scripted.environment | {"AGENT_RFI_CONCURRENCY": "1"}, bill


def _objections(data: dict[str, Any]) -> dict[str, Any]:
    notes = [line for area in data["areas"] for line in area["lines"] if "STUD" in line[3]]
    claim = {"category": "detail_gap", "severity": "high"}
    return {
        "findings": [
            claim | {"title": f"No size: {text}", "quotes": [{"text": text, "lines": [key]}]}
            for key, _, _, text, *_ in notes
        ]
    }
