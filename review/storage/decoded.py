"""Stored documents that a process keeps decoded. A large report takes a tenth of a second to decode."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, lru_cache
from threading import Lock
from typing import Any, TypeVar

from pydantic import BaseModel

from review.storage.blobs import blobs

Document = TypeVar("Document", bound=BaseModel)

KEPT = 16


def decoded(kind: type[Document], sha256: str) -> Document:
    """Requests that want it at the same moment wait for one of them, and do not each decode it."""
    lock, decode = _decoder(kind, sha256)
    with lock:
        document: Document = decode()
    return document


@lru_cache(maxsize=KEPT)
def _decoder(kind: type[BaseModel], sha256: str) -> tuple[Lock, Callable[[], Any]]:
    return Lock(), cache(lambda: kind.model_validate_json(blobs.read(sha256)))
