"""What the queue page, a claim and the stats cost with 10,000 items and with 100,000.

Run as `python -m benchmarks.queue`. It starts a PostgreSQL of its own, and exits with 1 where a cost more
than doubles or the number of queries changes.
"""

import argparse
import os
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from itertools import product
from statistics import median
from typing import Any

import django
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from scripts.tooling import servers

SMALL, LARGE = 10_000, 100_000
MOST_GROWTH = 2
WARM_UPS, ROUNDS = 6, 31


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--open", type=int, default=10, choices=range(1, 101), metavar="PERCENT")
    open_percent = parser.parse_args().open
    with servers.postgresql() as url, tempfile.TemporaryDirectory() as folder:
        os.environ.update(
            DATABASE_URL=url, DATA_DIR=folder, DJANGO_SETTINGS_MODULE="conflict_checker.settings"
        )
        django.setup()
        clients = {size: _prepare(size, open_percent) for size in (SMALL, LARGE)}
        held = _compare(clients)
        for size in clients:
            _connection_to(size).close()
    sys.exit(0 if held else 1)


@cache
def _connection_to(size: int) -> BaseDatabaseWrapper:
    """It stays open, so that the sizes can take turns without either starting cold."""
    own = connection.copy()
    own.settings_dict["NAME"] = f"items_{size}"
    return own


def _use(size: int) -> None:
    connections[DEFAULT_DB_ALIAS] = _connection_to(size)


def _prepare(size: int, open_percent: int) -> Client:
    from benchmarks.queue_history import fill  # Models can be imported only once Django is set up.

    with connection.cursor() as cursor:
        cursor.execute(f"CREATE DATABASE items_{size}")
    _use(size)
    call_command("migrate", verbosity=0)
    client = Client(headers={"host": "localhost"})
    client.force_login(fill(size, open_percent))
    # A list on which nobody holds an item skips the query for assignees, at any size.
    client.post("/api/v1/moderation/queue/next")
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
    return client


def _requests(size: int, client: Client) -> dict[str, Callable[[], Any]]:
    _use(size)
    # From further down the queue than "next" will reach.
    wanted = {"status": "pending", "priority": "3", "limit": str(WARM_UPS + ROUNDS)}
    free = (item["queue_id"] for item in client.get("/api/v1/moderation/queue", wanted).json()["items"])
    return {
        "Queue page": lambda: client.get(reverse("moderation-queue")),
        "Queue route": lambda: client.get("/api/v1/moderation/queue"),
        "Claim": lambda: client.post(f"/api/v1/moderation/queue/{next(free)}/claim"),
        "Claim the next": lambda: client.post("/api/v1/moderation/queue/next"),
        "Stats route, 30 days": lambda: client.get("/api/v1/moderation/stats?period=30d"),
        "Stats page, 30 days": lambda: client.get(reverse("moderation-stats"), {"period": "30d"}),
    }


def _measure(request: Callable[[], Any]) -> tuple[float, int]:
    """Milliseconds and queries."""
    with CaptureQueriesContext(connection) as queries:
        started = time.perf_counter()
        answer = request()
        elapsed = time.perf_counter() - started
    if answer.status_code != 200:
        sys.exit(f"{answer.request['PATH_INFO']} answered {answer.status_code}.")
    return 1000 * elapsed, len(queries)


def _compare(clients: dict[int, Client]) -> bool:
    samples: dict[str, dict[int, list[tuple[float, int]]]] = defaultdict(lambda: defaultdict(list))
    requests = {size: _requests(size, client) for size, client in clients.items()}
    # The sizes take turns at each request, and at going first, so that a busy spell falls on both.
    for turn, name in product(range(-WARM_UPS, ROUNDS), requests[SMALL]):
        for size in (SMALL, LARGE) if turn % 2 else (LARGE, SMALL):
            _use(size)
            sample = _measure(requests[size][name])
            if turn >= 0:
                samples[name][size].append(sample)
    print(f"| Request | {SMALL:,} items | {LARGE:,} items | Ratio | Queries |\n|---|--:|--:|--:|--:|")
    held = True
    for name, by_size in samples.items():
        small, large = (median(ms for ms, _ in by_size[size]) for size in (SMALL, LARGE))
        queries = sorted({count for taken in by_size.values() for _, count in taken})
        counts = " or ".join(map(str, queries))
        print(f"| {name} | {small:.0f} ms | {large:.0f} ms | {large / small:.1f} | {counts} |")
        held &= large <= MOST_GROWTH * small and len(queries) == 1
    return held


if __name__ == "__main__":
    main()
