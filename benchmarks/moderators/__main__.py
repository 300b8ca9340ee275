"""Eight moderators decide one job of 550 findings at once, on SQLite and on PostgreSQL.

Run as `python -m benchmarks.moderators [sqlite] [postgresql]`. It exits with 1 on any error, a decision that
is lost or doubled, an item handed to two, or a next finding that takes over 300 ms at the 95th percentile.
"""

import argparse
import math
import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.moderators.deployments import Site, checked_job, embedded, on_postgresql
from benchmarks.moderators.drawings import FINDINGS, draw_set
from benchmarks.moderators.moderator import Moderator, Record

GOAL_MS = 300
MODERATORS = 8
#: Seconds on a finding, on average. The screen aims at ten.
READING = 1.0
#: By each moderator in a round with time to read, and half as many without. The rounds use most of the job.
MOVES = 20
DEPLOYMENTS = {"sqlite": embedded, "postgresql": on_postgresql}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("databases", nargs="*", metavar="DATABASE", help="by default both")
    parser.add_argument("--reading", type=float, default=READING, metavar="SECONDS", help="on each finding")
    parser.add_argument("--moves", type=int, choices=range(2, MOVES + 1), default=MOVES, metavar="COUNT")
    arguments = parser.parse_args()
    if unknown := set(arguments.databases) - set(DEPLOYMENTS):
        parser.error(f"no database is called {min(unknown)}. Choose from {', '.join(DEPLOYMENTS)}.")
    problems = []
    for database in arguments.databases or DEPLOYMENTS:
        with TemporaryDirectory() as folder, DEPLOYMENTS[database](Path(folder)) as site:
            found = _run(site, database, arguments.reading, arguments.moves)
            problems += [f"{database}: {each}" for each in found]
    sys.exit("\n".join(problems) or 0)


def _run(site: Site, database: str, reading: float, most: int) -> Iterator[str]:
    api, names = site.client(), [f"moderator{number}" for number in range(MODERATORS)]
    job = checked_job(api, draw_set(site.app.folder / "tower.pdf"))
    site.enrol(names)
    team = [Moderator(site.url, name) for name in names]
    ways = {"review screen": f"/jobs/{job}/review/next", "shared queue": "/moderation/next"}
    sent: dict[int, tuple[str, str]] = {}
    for pause, moves in ((reading, most), (0, most // 2)):
        for way, first in ways.items():
            site.forget_tiles()
            with ThreadPoolExecutor(MODERATORS) as threads:
                working = [threads.submit(one.review, first, moves, pause) for one in team]
            records = [each.result() for each in working]
            for one, record in zip(team, records, strict=True):
                sent |= {key: (one.name, decision) for key, decision in record.decided.items()}
                yield from record.errors
                one.leave()
            handed = Counter(key for record in records for key in record.handed)
            yield from (f"item {key} was handed out {n} times" for key, n in handed.items() if n > 1)
            p95 = _report(f"{database}, {way}, {pause:g} s a finding", records)
            # With no pause, the time is only that of eight requests in a row.
            if moves == most and p95 > GOAL_MS:
                yield f"the {way}'s next finding took {p95:.0f} ms at the 95th percentile"
    yield from unlike_sent(api.get(f"jobs/{job}/review").raise_for_status().json()["queue"], sent)


def unlike_sent(items: Sequence[Mapping[str, Any]], sent: Mapping[int, tuple[str, str]]) -> Iterator[str]:
    """Each item must hold the one decision that was sent for it, or none."""
    if (found := sum("issue_id" in item["payload"] for item in items)) < FINDINGS:
        yield f"the job has only {found} findings"
    stored = {item["queue_id"]: [(d["reviewer"], d["decision"]) for d in item["history"]] for item in items}
    for key in sorted({*stored, *sent}):
        if stored.get(key) != ([sent[key]] if key in sent else []):
            yield f"item {key} was sent {sent.get(key)}, and holds {stored.get(key)}"


def _report(title: str, records: Sequence[Record]) -> float:
    """Returns the 95th percentile, in milliseconds."""
    arrivals = sorted(1000 * seconds for record in records for seconds in record.arrivals)
    pictured = sorted(1000 * seconds for record in records for seconds in record.pictured)
    if not arrivals:
        return math.inf
    print(
        f"  {title}: median {median(arrivals):.0f} ms, p95 {_p95(arrivals):.0f} ms, "
        f"worst {arrivals[-1]:.0f} ms; with its crops, p95 {_p95(pictured):.0f} ms. "
        f"{len(arrivals)} moves, {sum(record.foreseen for record in records)} drawn ahead, "
        f"{sum(record.pictures for record in records)} pictures.",
        flush=True,
    )
    return _p95(arrivals)


def _p95(ascending: Sequence[float]) -> float:
    return ascending[math.ceil(0.95 * len(ascending)) - 1]


if __name__ == "__main__":
    main()
