"""A large job against the command line, and its reissue against its first check."""

import argparse
import sys

from benchmarks.speed.large_set import CACHE, build
from benchmarks.speed.runs import SHEETS, bare_check, row
from benchmarks.speed.team import team


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sheets", nargs="?", type=int, default=SHEETS)
    sheets = parser.parse_args().sheets
    drawings, reissued = build(CACHE, sheets), build(CACHE, sheets, changed=0.05)
    alone = bare_check(drawings)
    with team(workers=2) as deployment:
        first, _ = deployment.check(drawings, "Large")
        again, _ = deployment.check(reissued, "Large")
    met = [
        row(f"A job of {sheets:,} sheets, against the command line", first.wall / alone.wall, 1.5),
        row("Its reissue with 5% changed, against the first check", again.wall / first.wall, 0.25),
    ]
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
