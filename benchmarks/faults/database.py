"""The run's own PostgreSQL: looking into it, and restarting it."""

import signal
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any, LiteralString

import psycopg

from scripts.tooling import servers

#: Seconds. Far above the usual one, for a busy machine.
RECOVERY = 120
#: It syncs as in production. A dead connection keeps its place until the next restart. Recovery would
#: otherwise begin with seconds of syncing file by file.
OPTIONS = ("--max_connections=300", "--shared_buffers=32MB", "--recovery_init_sync_method=syncfs")


class Database:
    def __init__(self, server: servers.Server) -> None:
        self.server = server
        self._lock = threading.RLock()
        self._connection = psycopg.connect(server.url, autocommit=True)

    def rows(self, query: LiteralString, *values: object) -> list[Any]:
        """Past the proxy, so it never hangs. It waits while the server is restarted."""
        with self._lock:
            return self._connection.execute(query, values).fetchall()

    def restart(self) -> None:
        """With no checkpoint and no goodbye to its clients, so it comes back through crash recovery."""
        with self.down():
            self.server.process.send_signal(signal.SIGQUIT)

    @contextmanager
    def down(self) -> Iterator[None]:
        """The body ends the server."""
        with self._lock:
            self._connection.close()
            yield
            self.server.start_again()
            self._connection = self._connected()

    def close(self) -> None:
        self._connection.close()

    def _connected(self) -> psycopg.Connection[Any]:
        deadline = time.monotonic() + RECOVERY
        while True:
            try:
                return psycopg.connect(self.server.url, autocommit=True)
            except psycopg.OperationalError:
                if time.monotonic() > deadline:
                    raise
                time.sleep(0.1)
                # It refuses to start while any process of the old one is left.
                if self.server.process.poll() is not None:
                    self.server.start()


@contextmanager
def own_database() -> Iterator[Database]:
    with servers.postgresql_server(*OPTIONS) as server, closing(Database(server)) as database:
        yield database
