"""The secret key of an installation that was given none."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from pipeline.files.durable import sync


def stored_secret_key(path: Path) -> str:
    if not path.exists():
        # Processes that start together must agree on one whole key. A temporary file has mode 600,
        # and linking it into place fails for all but the first.
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            with suppress(FileExistsError):
                os.link(draft.name, path)
        sync(path.parent)
    return path.read_text().strip()
