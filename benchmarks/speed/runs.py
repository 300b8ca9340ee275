"""The runs that several benchmarks share, and the one way to print a figure beside its target."""

from __future__ import annotations

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.speed.measure import Measured, measure

#: The large set's size. A smaller one tries the benchmarks out.
SHEETS = int(os.environ.get("BENCHMARK_SHEETS", "1000"))


def bare_check(drawings: Path) -> Measured:
    """`check --no-model --no-ocr --only json`, start-up included."""
    with TemporaryDirectory() as out:
        options = ["--no-model", "--no-ocr", "--only", "json", "--out", out]
        measured = measure([sys.executable, "-m", "conflict_checker", "check", drawings, *options])
    print(f"  check --only json, {drawings.name}: {measured}", flush=True)
    return measured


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
