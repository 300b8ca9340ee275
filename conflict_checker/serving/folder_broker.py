"""Kombu's folder transport, made to write each message whole.

Kombu creates a message's file and then fills it. A worker that looks in between reads an empty
message and exits.
"""

import time
import uuid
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


class Transport(filesystem.Transport):
    Channel = WholeMessageChannel
