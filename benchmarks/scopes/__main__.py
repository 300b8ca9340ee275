"""Measures what the agents can reach, and how their calls grow with the sheets. No model is called.

    python -m benchmarks.scopes SET [--seed N] [--key KEY] [--growth]

A pair of places on two sheets is reached when one is in a scope's start, and the other is too or comes from
the real tools within that scope's limits. The calls are derived from the first place alone. This is what a
model could find at best: it does not show that one would choose to look.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from benchmarks.plant.checker import RememberingPool, pdfs_of
from benchmarks.plant.planters import PLANTERS, plans
from benchmarks.plant.trial import read_raw
from benchmarks.scopes.pairs import Conflict, Place, planted_pairs
from benchmarks.scopes.reach import Reach
from benchmarks.score_model import Key
from pipeline.model.config import RunConfig, SheetFix
from pipeline.model.model_settings import ModelSettings
from pipeline.model.page import PageRef
from pipeline.pdf.pool import PdfPool
from pipeline.run.api import check_set
from pipeline.run.dry_run import dry_run
from pipeline.run.estimate import estimate
from pipeline.run.local import no_progress
from pipeline.run.waves.agents import FINDERS, linked_context
from pipeline.run.waves.read import READ
from pipeline.run.waves.wave import Run


def pairs_in(
    files: list[Path], pdf: PdfPool, count: int, seed: int, folder: Path
) -> tuple[list[Path], list[Conflict]]:
    config = RunConfig(use_model=False, use_ocr=False)
    report = check_set(files, None, config, pdf, only_json=True, progress=no_progress)
    # Those of plans only sketch, and take longer than all the rest.
    planters = [planter for planter in PLANTERS if planter not in plans.PLANTERS]
    return planted_pairs(read_raw(files, report), planters, count, seed, folder)


def keyed_in(key: Path) -> list[Conflict]:
    return [
        Conflict(entry.summary, tuple(Place(PageRef(p.file, p.page), p.box) for p in entry.evidence))
        for entry in Key.model_validate_json(key.read_bytes()).conflicts
        if entry.check == "agent"
    ]


def reach_lines(run: Run, conflicts: Sequence[Conflict], *, pictured: bool = False) -> Iterator[str]:
    context = linked_context(run)
    reach = Reach(context, [brief for wave in FINDERS for brief in wave.agent(run).plan()], pictured=pictured)
    outcomes: Counter[str] = Counter()
    for conflict in conflicts:
        outcomes[outcome := reach.of(conflict)] += 1
        sides = (f"{context.drawings.at(p.ref).name} {p.text}".strip() for p in conflict.places)
        yield f"  {outcome}: {conflict.kind}: {' <> '.join(sides)}"
    at_once, by_tools = outcomes["in one start"], outcomes["by tools"]
    yield f"reached: {at_once + by_tools} of {len(conflicts)}, {at_once} in one start and {by_tools} by tools"


def cost_line(run: Run) -> str:
    total, sheets = estimate(run), len(run.output(READ).sheets)
    scopes = sum(len(wave.agent(run).plan()) for wave in FINDERS)
    return (
        f"{sheets} sheets: {scopes} finders' scopes; estimated {total.calls} calls, {total.tokens_in} tokens"
        f" in and {total.tokens_out} out, ${total.dollars:.2f}; a sheet {total.calls / sheets:.2f} calls"
        f" and ${total.dollars / sheets:.4f}"
    )


def thinned(run: Run, step: int) -> RunConfig:
    """With every `step`th sheet, so that each trade keeps its share."""
    dropped = (sheet.ref for at, sheet in enumerate(run.output(READ).sheets) if at % step)
    fixes = tuple(SheetFix(file=ref.file, page=ref.page, superseded=True) for ref in dropped)
    return run.config.model_copy(update={"sheet_fixes": fixes})


def main(
    drawings: Annotated[Path, typer.Argument(exists=True, metavar="SET")],
    key: Annotated[
        Path | None, typer.Option(exists=True, dir_okay=False, help="Use this key's judgement conflicts.")
    ] = None,
    pairs: Annotated[int, typer.Option(min=0)] = 30,
    seed: int = 1,
    growth: Annotated[bool, typer.Option(help="Also plan a half and a quarter of the sheets.")] = False,
    ocr: bool = True,
) -> None:
    """Prints each pair's outcome, the share that is reached, and the estimate."""
    files, config = pdfs_of(drawings), RunConfig(models=ModelSettings.one_model("none"), use_ocr=ocr)
    with RememberingPool() as pdf, TemporaryDirectory() as folder:
        files, conflicts = (files, keyed_in(key)) if key else pairs_in(files, pdf, pairs, seed, Path(folder))
        with dry_run(files, config, pdf) as run:
            print("\n".join(reach_lines(run, conflicts, pictured=bool(key))))
            print(cost_line(run))
            for step in (2, 4) if growth else ():
                with dry_run(files, thinned(run, step), pdf) as smaller:
                    print(cost_line(smaller))


if __name__ == "__main__":
    typer.run(main)
