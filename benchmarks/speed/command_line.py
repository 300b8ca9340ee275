"""The command line as users run it, against the floor: OCR with an empty cache, and every output.

Prints each run, and then a set's medians. Exits with 1 if one misses its target.
"""

import argparse
import os
import sys
from pathlib import Path
from statistics import median

from benchmarks.speed.large_set import CACHE, build
from benchmarks.speed.measure import measure
from benchmarks.speed.one_pdf import as_one_pdf
from benchmarks.speed.runs import SHEETS, default_check, row
from benchmarks.speed.template import PERMIT_SET

PERMIT_TARGET = 2.0
MOST_GB = 2.0


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed.command_line", description=__doc__)
    parser.add_argument(
        "sets",
        nargs="*",
        type=_set_and_target,
        metavar="SET[=TIMES]",
        help="a PDF or a folder of them, and the most times the floor that it may take; "
        "by default the permit set and both forms of the large set",
    )
    parser.add_argument("--runs", type=int, default=3, help="of each set but the large one; by default 3")
    parser.add_argument("--out", type=Path, help="keep the last run's reports, in a folder for each set")
    parser.add_argument(
        "--large",
        action="append",
        choices=["files", "one-pdf"],
        help=f"also the set of {SHEETS:,} sheets, as a PDF for each building or as one; repeatable",
    )
    asked = parser.parse_args()
    if asked.runs < 1:
        parser.error("--runs must be at least 1.")
    sets: list[tuple[Path, float | None]] = asked.sets
    large = asked.large or []
    if not sets and not large:
        sets, large = [(PERMIT_SET, PERMIT_TARGET)], ["files", "one-pdf"]
    # Users' Python keeps what it compiles.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    met = [_report(drawings, target, asked.runs, asked.out) for drawings, target in sets]
    for form in large:
        files = build(CACHE, SHEETS)
        drawings = files if form == "files" else as_one_pdf(files)
        check = default_check(drawings, asked.out and asked.out / drawings.name)
        print(f"  {drawings.name}: check {check}", flush=True)
        met.append(_fits(drawings, check.peak))
    sys.exit(0 if all(met) else 1)


def _set_and_target(argument: str) -> tuple[Path, float | None]:
    name, _, target = (argument, "", "") if Path(argument).exists() else argument.rpartition("=")
    if not name or not Path(name).exists():
        raise argparse.ArgumentTypeError(f"there is no {name or argument}.")
    return Path(name), float(target) if target else None


def _report(drawings: Path, target: float | None, runs: int, out: Path | None) -> bool:
    """Each check follows its own floor, so that a busy spell falls on both."""
    pairs = []
    for run in range(1, runs + 1):
        floor = measure([sys.executable, "-m", "benchmarks.speed.floor", drawings])
        check = default_check(drawings, out and out / drawings.name)
        print(f"  {drawings.name}, run {run}: floor {floor}; check {check}", flush=True)
        pairs.append((floor, check))
    seconds = f"{median(c.wall for _, c in pairs):.1f} s against {median(f.wall for f, _ in pairs):.1f} s"
    fast = row(f"{drawings.name}, {seconds}", median(c.wall / f.wall for f, c in pairs), target)
    return _fits(drawings, max(check.peak for _, check in pairs)) and fast


def _fits(drawings: Path, peak: int) -> bool:
    return row(f"{drawings.name}, peak memory", peak / 1e9, MOST_GB, unit="GB")


if __name__ == "__main__":
    main()
