"""The runs that several benchmarks share, and the one way to print a figure beside its target."""

from __future__ import annotations

import json
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.speed.measure import Measured, measure

#: Names a folder in which the benchmarks of one `python -m benchmarks` leave their runs for each other.
SHARED_RUNS = "BENCHMARK_RUNS"
#: The large set's size. A smaller one tries the benchmarks out.
SHEETS = int(os.environ.get("BENCHMARK_SHEETS", "1000"))


def floor(drawings: Path) -> Measured:
    return _once("floor", drawings, ["benchmarks.speed.floor", drawings])


def command_line(drawings: Path, *, only_json: bool = True) -> Measured:
    """`check --no-model --no-ocr`, start-up included."""
    name, only = ("check --only json", ["--only", "json"]) if only_json else ("check", [])
    with TemporaryDirectory() as out:
        options = ["--no-model", "--no-ocr", *only, "--out", out]
        return _once(name, drawings, ["conflict_checker", "check", drawings, *options])


def row(name: str, figure: float, target: float, *, at_least: bool = False, unit: str = "times") -> bool:
    """Prints it at once, and says whether the target is met."""
    met = figure >= target if at_least else figure <= target
    bound = f"{'at least' if at_least else 'at most'} {target:g} {unit}"
    print(f"| {name} | {figure:.2f} {unit} | {bound} | {'met' if met else 'MISSED'} |", flush=True)
    return met


def _once(name: str, drawings: Path, arguments: list[str | Path]) -> Measured:
    shared = os.environ.get(SHARED_RUNS)
    kept = Path(shared, f"{name} {drawings.name}.json") if shared else None
    if kept and kept.exists():
        return Measured(*json.loads(kept.read_text()))
    measured = measure([sys.executable, "-m", *arguments])
    print(f"  {name}, {drawings.name}: {measured}", flush=True)
    if kept:
        kept.write_text(json.dumps(measured))
    return measured
