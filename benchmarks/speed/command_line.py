"""The command line against the floor, on the permit set and on a large one."""

import sys

from benchmarks.speed.large_set import CACHE, build
from benchmarks.speed.runs import SHEETS, command_line, floor, row
from benchmarks.speed.template import PERMIT_SET

FEW_SHEETS = 100


def main() -> None:
    permit = command_line(PERMIT_SET).wall
    met = [row("The permit set, against the floor", permit / floor(PERMIT_SET).wall, 1.5)]
    outputs = command_line(PERMIT_SET, only_json=False).wall
    met.append(row("All four outputs of the permit set, against JSON only", outputs / permit, 2.5))

    few, many = build(CACHE, FEW_SHEETS), build(CACHE, SHEETS)
    small, large, size = command_line(few), command_line(many), f"{SHEETS:,} sheets"
    growth = (large.wall / SHEETS) / (small.wall / FEW_SHEETS)
    met.append(row(f"Time a sheet at {size}, against {FEW_SHEETS}", growth, 1.2))
    met.append(row(f"Peak memory at {size}, JSON only", large.peak / 1e9, 2, unit="GB"))
    met.append(row(f"{size}, against the floor", large.wall / floor(many).wall, 1.2))
    whole = command_line(many, only_json=False)
    met.append(row(f"All four outputs of {size}, against JSON only", whole.wall / large.wall, 2.5))
    met.append(row(f"Peak memory at {size}, all four outputs", whole.peak / 1e9, 2, unit="GB"))
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
