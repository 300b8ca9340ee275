"""A job's model waves against a scripted server that takes a fixed time over each call."""

import argparse
import sys
import time
from typing import Any

import psycopg

from benchmarks.speed.large_set import CACHE, build
from benchmarks.speed.runs import row
from benchmarks.speed.team import team
from tests.scripted import scripted_server

CONCURRENCY = 4
#: From the start of a wave's planning to the end of its fold, for each wave that had something to ask.
WAVES = """
    SELECT wave, extract(epoch FROM max(finished_at) - min(started_at))::float, count(at_once)
    FROM review_step GROUP BY wave HAVING count(at_once) > 0 ORDER BY min(id)
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sheets", nargs="?", type=int, default=62)
    parser.add_argument("--delay", type=float, default=4, help="seconds a call")
    asked = parser.parse_args()
    with scripted_server() as scripted:
        respond = scripted.respond

        def slowly(request: Any) -> Any:
            time.sleep(asked.delay)
            return respond(request)

        scripted.respond = slowly
        with team(2, scripted.environment) as deployment:
            deployment.check(build(CACHE, asked.sheets), "Judged")
            with psycopg.connect(deployment.database) as database:
                waves = database.execute(WAVES).fetchall()
        calls = len(scripted.requests)
    for name, seconds, scopes in waves:
        print(f"  {name}: {scopes} scopes in {seconds:.1f} s")
    ratio = sum(seconds for _, seconds, _ in waves) / (calls * asked.delay / CONCURRENCY)
    met = row(f"Model waves, against {calls} calls x {asked.delay:g} s / {CONCURRENCY}", ratio, 1.2)
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main()
