"""The run's own PostgreSQL: looking into it, and restarting it."""

import os
import signal
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, LiteralString

import psutil
import psycopg

from scripts.tooling import servers

#: Seconds. Far above the usual one, for a busy machine.
RECOVERY = 60


class Database:
    def __init__(self, url: str) -> None:
        self.url = url
        self._lock = threading.RLock()
        self._connection = psycopg.connect(url, autocommit=True)
        self._restarted: subprocess.Popen[bytes] | None = None

    def rows(self, query: LiteralString, *values: object) -> list[Any]:
        """Waits while the server is restarted."""
        with self._lock:
            return self._connection.execute(query, values).fetchall()

    def restart(self) -> None:
        """With no checkpoint and no goodbye to its clients, so it comes back through crash recovery."""
        with self._lock:
            [(folder,)] = self.rows("SHOW data_directory")
            server = psutil.Process(int(Path(folder, "postmaster.pid").read_text().split()[0]))
            command, user, group = server.cmdline(), server.uids().real, server.gids().real
            self._connection.close()
            server.send_signal(signal.SIGQUIT)
            server.wait()
            self._restarted = subprocess.Popen(
                command,
                cwd=folder,
                user=user,
                group=group,
                env=os.environ | {"LC_ALL": "C"},
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
            self._connection = self._connected()

    def close(self) -> None:
        self._connection.close()
        if self._restarted:
            self._restarted.send_signal(signal.SIGINT)
            self._restarted.wait()

    def _connected(self) -> psycopg.Connection[Any]:
        deadline = time.monotonic() + RECOVERY
        while True:
            try:
                return psycopg.connect(self.url, autocommit=True)
            except psycopg.OperationalError:
                if time.monotonic() > deadline:
                    raise
                time.sleep(0.1)


@contextmanager
def own_database() -> Iterator[Database]:
    with servers.postgresql() as url:
        database = Database(url)
        try:
            yield database
        finally:
            database.close()
