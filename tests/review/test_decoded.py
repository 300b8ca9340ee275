from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from pydantic import BaseModel

from review.storage import decoded as module
from review.storage.decoded import decoded


class Note(BaseModel):
    words: str


def test_requests_at_one_moment_share_one_decoding_and_other_documents_do_not_wait(monkeypatch):
    reads, reading, go_on = [], Event(), Event()

    def read(sha256):
        reads.append(sha256)
        if sha256 == "slow":
            reading.set()
            go_on.wait(30)
        return Note(words=sha256).model_dump_json()

    monkeypatch.setattr(module.blobs, "read", read)
    with ThreadPoolExecutor(4) as threads:
        asked = [threads.submit(decoded, Note, "slow") for _ in range(4)]
        assert reading.wait(30)
        assert decoded(Note, "other").words == "other"
        go_on.set()
    assert len({id(each.result()) for each in asked}) == 1
    assert reads == ["slow", "other"]


def test_a_failed_read_is_not_kept(monkeypatch):
    answers = iter([b"{", b'{"words": "whole"}'])
    monkeypatch.setattr(module.blobs, "read", lambda sha256: next(answers))
    with pytest.raises(ValueError, match="Invalid JSON"):
        decoded(Note, "cut")
    assert decoded(Note, "cut").words == "whole"
