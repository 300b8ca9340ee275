"""Neither side waits for ever on the other, as TCP alone would where a proxy or a stuck server answers."""

from types import SimpleNamespace
from typing import Any

import psycopg
from django.conf import settings
from django.db.backends.postgresql import base

#: Seconds to connect, at most.
CONNECTING = 10
#: Seconds for the server to say that it ended a statement, which keeps the connection.
GRACE = 1
#: They free the locks and the place of a client that is gone. Poolers refuse them as options at connecting.
SERVER_TIMEOUTS = (
    "statement_timeout",
    "idle_in_transaction_session_timeout",
    "tcp_user_timeout",
    "tcp_keepalives_idle",
)


class Connection(psycopg.Connection[Any]):
    #: Seconds for an answer.
    patience: float | None = None

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        try:
            return super().wait(gen, interval, self.patience if timeout is None else timeout)
        except psycopg.OperationalError as error:
            if self.info.transaction_status != psycopg.pq.TransactionStatus.ACTIVE or error.sqlstate:
                raise
            # A late answer would be taken for the next statement's.
            self.pgconn.finish()
            raise psycopg.OperationalError(f"The database did not answer: {error}") from error


class DatabaseWrapper(base.DatabaseWrapper):
    Database = SimpleNamespace(**vars(psycopg) | {"connect": Connection.connect})
    _migrating = False

    def get_connection_params(self) -> dict[str, Any]:
        return {
            "connect_timeout": min(CONNECTING, settings.DATABASE_TIMEOUT),
            **super().get_connection_params(),
        }

    def get_new_connection(self, conn_params: dict[str, Any]) -> Connection:
        connection: Connection = super().get_new_connection(conn_params)
        if not self._migrating:
            connection.patience, connection.autocommit = settings.DATABASE_TIMEOUT + GRACE, True
            connection.execute(
                ";".join(f"SET {name} = '{settings.DATABASE_TIMEOUT}s'" for name in SERVER_TIMEOUTS)
            )
        return connection

    def prepare_database(self) -> None:
        """`migrate` calls this first. A migration may take as long as its tables need."""
        self._migrating = True
        if not self.in_atomic_block:
            self.close()
