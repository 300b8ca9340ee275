"""What the models answered, by the content that they were shown. All of a user's processes share it."""

from __future__ import annotations

import hashlib
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from functools import cache

import numpy as np
import platformdirs

#: The oldest answers beyond this many are dropped. A sheet adds several hundred.
MOST_ANSWERS = 300_000


def remembered(model: str, picture: np.ndarray, ask: Callable[[np.ndarray], bytes]) -> bytes:
    """A cache that is locked, full or damaged costs only time."""
    key = hashlib.sha256(f"{model} {picture.shape}".encode() + picture.tobytes()).digest()
    with suppress(sqlite3.Error):
        if row := _database().execute("SELECT answer FROM answers WHERE key = ?", (key,)).fetchone():
            return bytes(row[0])
    answer = ask(picture)
    with suppress(sqlite3.Error):
        _database().execute("INSERT OR IGNORE INTO answers VALUES (?, ?)", (key, answer))
    return answer


def forget_all() -> None:
    """Overwrites the answers, in the file that other processes have open. A damaged file is deleted."""
    try:
        with closing(_connect(timeout=30)) as database:
            database.executescript(
                "PRAGMA secure_delete = ON; DELETE FROM answers; VACUUM; PRAGMA wal_checkpoint(TRUNCATE);"
            )
    except sqlite3.DatabaseError:
        for path in platformdirs.user_cache_path("conflict-checker").glob("ocr.sqlite3*"):
            path.unlink(missing_ok=True)


@cache
def _database() -> sqlite3.Connection:
    return _connect(timeout=1)


def _connect(timeout: float) -> sqlite3.Connection:
    folder = platformdirs.user_cache_path("conflict-checker")
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    database = sqlite3.connect(folder / "ocr.sqlite3", timeout=timeout, isolation_level=None)
    database.executescript(
        f"""
        PRAGMA journal_mode = WAL;
        PRAGMA synchronous = NORMAL;
        CREATE TABLE IF NOT EXISTS answers (key BLOB UNIQUE, answer BLOB);
        DELETE FROM answers WHERE rowid < (SELECT max(rowid) FROM answers) - {MOST_ANSWERS};
        """
    )
    return database
