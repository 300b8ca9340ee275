"""Two workers of one process against one, on PostgreSQL and Redis."""

import argparse
import sys

from benchmarks.speed.large_set import CACHE, build
from benchmarks.speed.runs import SHEETS, row
from benchmarks.speed.team import team

#: Enough sheets to start every PDF helper, so that neither timed job pays for that.
WARM_UP = 8


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sheets", nargs="?", type=int, default=min(SHEETS, 200))
    sheets = parser.parse_args().sheets
    seconds = []
    # Without OCR, whose cache the first job would fill for the second.
    with team(0, {"JOB_OCR": "false"}) as deployment:
        for workers in (1, 2):
            deployment.add_worker()
            # Each in a project of its own, which has no readings to take over.
            deployment.check(build(CACHE, WARM_UP), f"Warming {workers}")
            seconds.append(deployment.check(build(CACHE, sheets), f"Timing {workers}").whole.wall)
    met = row(f"Two workers against one, on {sheets:,} sheets", seconds[0] / seconds[1], 1.5, at_least=True)
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main()
