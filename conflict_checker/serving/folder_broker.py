"""Kombu's folder transport, made to write each message whole.

Kombu creates a message's file and then fills it. A worker that looks in between reads an empty
message and exits. A power cut can leave such files too: nothing here is synced, since the sweep
sends again what is lost.
"""

import time
import uuid
from contextlib import suppress
from pathlib import Path
from typing import Any

from kombu.transport import filesystem
from kombu.utils.json import dumps


class WholeMessageChannel(filesystem.Channel):
    def _put(self, queue: str, payload: Any, **kwargs: Any) -> None:  # type: ignore[override]
        # Readers take, in order of name, the files that end in ".QUEUE.msg".
        draft = Path(self.data_folder_out, f"{time.time_ns()}_{uuid.uuid4()}.draft")
        try:
            draft.write_text(dumps(payload), encoding="utf-8")
            draft.rename(draft.with_suffix(f".{queue}.msg"))
        finally:
            draft.unlink(missing_ok=True)

    def _get(self, queue: str) -> Any:  # type: ignore[override]
        while True:
            # Kombu has removed the spoilt message by then.
            with suppress(ValueError):
                return super()._get(queue)

    def _queue_bind(self, exchange: str, *binding: Any, **named: Any) -> None:
        try:
            super()._queue_bind(exchange, *binding, **named)
        except ValueError:
            Path(self.control_folder, f"{exchange}.exchange").unlink(missing_ok=True)
            super()._queue_bind(exchange, *binding, **named)


class Transport(filesystem.Transport):
    Channel = WholeMessageChannel
