"""The runs that several benchmarks share, and the one way to print a figure beside its target."""

from __future__ import annotations

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.speed.measure import Measured, measure

#: The large set's size. A smaller one tries the benchmarks out.
SHEETS = int(os.environ.get("BENCHMARK_SHEETS", "1000"))


def default_check(drawings: Path, out: Path | None = None) -> Measured:
    """`check` as users run it, start-up included: OCR with an empty cache, and every output.

    `--no-model` is the default too, except where the environment names a model.
    """
    with TemporaryDirectory() as unkept, TemporaryDirectory() as cache:
        arguments = ["check", str(drawings), "--no-model", "--out", str(out or unkept)]
        environment = {**os.environ, "XDG_CACHE_HOME": cache}
        return measure([sys.executable, "-m", "conflict_checker", *arguments], environment)


def row(
    name: str, figure: float, target: float | None, *, at_least: bool = False, unit: str = "times"
) -> bool:
    """Prints it at once, and says whether the target, if there is one, is met."""
    if target is None:
        print(f"| {name} | {figure:.2f} {unit} | | |", flush=True)
        return True
    met = figure >= target if at_least else figure <= target
    bound = f"{'at least' if at_least else 'at most'} {target:g} {unit}"
    print(f"| {name} | {figure:.2f} {unit} | {bound} | {'met' if met else 'MISSED'} |", flush=True)
    return met
