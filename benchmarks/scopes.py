"""Counts the keyed conflicts that a model would be shown whole, and what showing them would cost.

    python -m benchmarks.scopes --key KEY SET

KEY is {"conflicts": [{"check", "summary", "certainty", "evidence": [{"file", "page", "box"}]}]}. Those
whose check is "agent" count. One is shown whole when a single call of the critic or a specialist lists a line
of text at each of its places, or pictures the place. No model is called: this is what one could find at best.
"""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from pipeline.agents.showing import ModelInput, show
from pipeline.model.config import RunConfig
from pipeline.model.geometry import Box
from pipeline.model.model_settings import ModelSettings
from pipeline.model.page import PageRef
from pipeline.pdf.pool import PdfPool
from pipeline.run.dry_run import dry_run
from pipeline.run.estimate import estimate
from pipeline.run.waves.agents import FINDERS, linked_context
from pipeline.run.waves.read import READ
from pipeline.run.waves.wave import Run

Conflict = Mapping[str, Any]


def holds(shown: ModelInput, conflict: Conflict) -> bool:
    return all(_listed(shown, *place) or _pictured(shown, *place) for place in _places(conflict))


def _places(conflict: Conflict) -> list[tuple[PageRef, Box]]:
    return [(PageRef(place["file"], place["page"]), Box(*place["box"])) for place in conflict["evidence"]]


def _listed(shown: ModelInput, ref: PageRef, box: Box) -> bool:
    return any(
        entry.ref == ref and (box.holds(line.box) or line.box.holds(box))
        for entry in shown.lines.values()
        for line in entry.lines
    )


def _pictured(shown: ModelInput, ref: PageRef, box: Box) -> bool:
    return any(frame.ref == ref and frame.box.contains(box) for frame in shown.frames)


def _print_reach(scopes: Sequence[ModelInput], conflicts: Sequence[Conflict]) -> None:
    missed = [conflict for conflict in conflicts if not any(holds(shown, conflict) for shown in scopes)]
    whole = len(conflicts) - len(missed)
    print(f"shown whole: {whole}/{len(conflicts)} ({whole / max(len(conflicts), 1):.0%})")
    # A line of text is all that a note says, but not all that a plan shows there.
    pictured = sum(
        any(all(_pictured(shown, *place) for place in _places(conflict)) for shown in scopes)
        for conflict in conflicts
    )
    print(f"  of those, pictured at every place: {pictured}")
    for conflict in missed:
        print(f"  not shown ({conflict['certainty']}): {conflict['summary']}")


def _print_cost(run: Run) -> None:
    total = estimate(run)
    for name, each in (*total.by_stage.items(), ("all", total)):
        print(f"{name}: {each.calls} calls, {each.tokens_in} in, {each.tokens_out} out, ${each.dollars:.3f}")
    print(f"estimate: ${total.dollars / len(run.output(READ).sheets):.4f} a sheet")


def _save_pictures(scopes: Sequence[ModelInput], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for call, shown in enumerate(scopes, start=1):
        for number, png in enumerate(shown.pictures, start=1):
            (folder / f"{call:03}-{number:02}.png").write_bytes(png)


def main(
    drawings: Annotated[Path, typer.Argument(exists=True)],
    key: Annotated[Path, typer.Option(exists=True, dir_okay=False)],
    crops: Annotated[Path | None, typer.Option(help="A folder for the pictures as they are sent.")] = None,
    ocr: bool = True,
) -> None:
    """Prints the share of the key's judgement conflicts that one call shows whole, and the estimate."""
    conflicts = [c for c in json.loads(key.read_bytes()).get("conflicts", []) if c["check"] == "agent"]
    config = RunConfig(models=ModelSettings.one_model("none"), use_ocr=ocr)
    with PdfPool() as pdf, dry_run([drawings], config, pdf) as run:
        scopes = [show(linked_context(run), brief) for wave in FINDERS for brief in wave.agent(run).plan()]
        _print_reach(scopes, conflicts)
        _print_cost(run)
        if crops:
            _save_pictures(scopes, crops)


if __name__ == "__main__":
    typer.run(main)
