"""A process's threads write to SQLite in the order in which they asked.

SQLite has no queue. A writer looks for the lock less often the longer it has waited, so newer ones keep
passing it, for seconds on end. Here only the thread at the head of the line looks.
"""

from collections.abc import Callable
from threading import Lock
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper

#: Seconds in the line. Past that, a long transaction is ahead, and SQLite's own timeout takes over.
PATIENCE = 5
_WRITES = ("BEGIN", "INSERT", "UPDATE", "DELETE")
_line = Lock()


def take_turns(connection: BaseDatabaseWrapper, **_: object) -> None:
    if connection.vendor == "sqlite" and _in_turn not in connection.execute_wrappers:
        # First, since `execute_wrapper` takes off the last.
        connection.execute_wrappers.insert(0, _in_turn)


def _in_turn(execute: Callable[..., Any], sql: str, params: Any, many: bool, context: dict[str, Any]) -> Any:
    needs_lock = sql.startswith(_WRITES) and not context["connection"].connection.in_transaction
    at_head = needs_lock and _line.acquire(timeout=PATIENCE)
    try:
        return execute(sql, params, many, context)
    finally:
        if at_head:
            _line.release()
