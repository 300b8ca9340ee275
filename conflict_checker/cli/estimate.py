"""`conflict-checker check --estimate`."""

from collections.abc import Sequence
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Column, Table

from conflict_checker.cli.progress import shown_progress
from pipeline.llm.environment import run_settings
from pipeline.model.config import RunConfig
from pipeline.pdf.pool import PdfPool
from pipeline.run.dry_run import dry_run
from pipeline.run.estimate import Estimate, estimate


def print_estimate(paths: Sequence[Path], revised: Sequence[Path], config: RunConfig, pdf: PdfPool) -> None:
    """Also without a key, since the price is what decides whether to get one."""
    if not config.use_model:
        print("With --no-model: 0 model calls, $0.00.")
        return
    models = config.models or run_settings()
    with (
        shown_progress() as progress,
        dry_run(paths, config.model_copy(update={"models": models}), pdf, progress, revised) as run,
    ):
        expected = estimate(run)
    budget = models.budgeted(sum(file.pages for file in run.input.files)).budget_usd or 0
    Console().print(_table(expected))
    print(
        f"At ${models.price_in:g} and ${models.price_out:g} a million tokens in and out "
        "(LLM_PRICE_IN, LLM_PRICE_OUT). The length of answers and the use of tools are assumed. "
        "Nothing was spent."
    )
    whose = "the default for a set of this size. LLM_BUDGET_USD sets another"
    print(f"The budget is ${budget:,.2f}, {whose if models.budget_usd is None else 'from LLM_BUDGET_USD'}.")
    if budget < expected.dollars:
        print("That is below the estimate, so part of the set would go unjudged.")
    if config.models is None:
        print("No model is configured, so a check would make none of these calls.")


def _table(expected: Estimate) -> Table:
    figures = (Column(name, justify="right") for name in ("Calls", "Tokens in", "Tokens out", "Cost"))
    table = Table("Stage", *figures, box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for name, each in (*expected.by_stage.items(), ("Estimate", expected)):
        counts = (f"{count:,}" for count in (each.calls, each.tokens_in, each.tokens_out))
        table.add_row(name, *counts, f"${each.dollars:.3f}")
    return table
