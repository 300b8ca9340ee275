"""LLM_CACHE and LLM_RAW_DUMP. A folder that cannot be written never costs an answer that was paid for."""

import json
import logging
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from uuid import uuid4

from pipeline.files.durable import put_in_place
from pipeline.llm.ledger import Call
from pipeline.llm.reply import Reply
from pipeline.model.model_settings import Server

log = logging.getLogger(__name__)


def cached(server: Server, key: str) -> str | None:
    try:
        return (server.cache / f"{key}.json").read_text(encoding="utf-8") if server.cache else None
    except (OSError, UnicodeError):
        return None


def cache(server: Server, key: str, answer: str) -> None:
    if server.cache:
        _write(server.cache / f"{key}.json", answer)


def forget_cached(server: Server, keys: Iterable[str]) -> None:
    if server.cache:
        for key in keys:
            (server.cache / f"{key}.json").unlink(missing_ok=True)


def dump(server: Server, call: Call, request: dict[str, Any], reply: Reply) -> None:
    if server.raw_dump:
        # No header is kept, but a server may repeat the key in its error.
        body = server.without_key(reply.body)
        record = {"call": call.model_dump(), "request": request, "status": reply.status, "reply": body}
        name = f"{datetime.now(UTC):%Y%m%dT%H%M%S.%f}-{call.stage}-{uuid4().hex[:8]}.json"
        _write(server.raw_dump / name, json.dumps(record, indent=1))


def _write(path: Path, text: str) -> None:
    """Whole or not at all, and for this user alone: it holds drawings."""
    draft = path.with_name(f".{uuid4().hex}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.touch(0o600)
        draft.write_text(text, encoding="utf-8")
        put_in_place(draft, path)
    except OSError as error:
        log.warning("Could not write in %s: %s", path.parent, error.strerror)
