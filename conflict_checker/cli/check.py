"""`conflict-checker check`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from conflict_checker.garbage import seldom_collecting


def check(
    paths: Annotated[
        list[Path],
        typer.Argument(metavar="PATH...", readable=False, help="PDFs, folders and ZIPs: one set."),
    ],
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", readable=False, help="Where the reports go. Required, except with --estimate."
        ),
    ] = None,
    previous: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            readable=False,
            help="An earlier check's output. Says what is new, still open and fixed.",
        ),
    ] = None,
    revised: Annotated[
        list[Path] | None,
        typer.Option(metavar="PATH", readable=False, help="Revised sheets to lay over the set. Repeatable."),
    ] = None,
    checklist: Annotated[
        Path | None,
        typer.Option(metavar="FILE", readable=False, help="Your own checklist, as CSV or XLSX."),
    ] = None,
    mode: Annotated[
        Literal["agent", "classic"],
        typer.Option(help="agent stops at a preliminary report. classic goes on to RFIs, unreviewed."),
    ] = "agent",
    no_review: Annotated[bool, typer.Option("--no-review", help="Go on to RFIs, marked unreviewed.")] = False,
    no_model: Annotated[bool, typer.Option("--no-model", help="Use rules only.")] = False,
    no_ocr: Annotated[bool, typer.Option("--no-ocr", help="Leave pictures and stroked text unread.")] = False,
    only: Annotated[Literal["json"] | None, typer.Option(help="Write only conflicts.json.")] = None,
    fact: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=VALUE",
            help="State a fact: place, codes, occupancy, construction_type, sprinklered or use. Repeatable.",
        ),
    ] = None,
    skip: Annotated[
        list[str] | None, typer.Option(metavar="CHECK", help="Switch a check off. Repeatable.")
    ] = None,
    estimate: Annotated[
        bool,
        typer.Option(
            "--estimate", help="Print the expected model calls and cost. Spends and writes nothing."
        ),
    ] = False,
) -> None:
    """Check one drawing set, with no database or server."""
    if out is None and not estimate:
        raise typer.BadParameter("it is required.", param_hint="'--out'")
    from pipeline.pdf.pool import PdfPool

    with seldom_collecting(), PdfPool() as pdf:
        # The helpers load MuPDF and the readers while this process loads the rest.
        pdf.start("pipeline.read.pdf_page")
        from conflict_checker.cli.checklist import rows_of
        from conflict_checker.cli.options import known_checks, stated_facts
        from conflict_checker.cli.progress import shown_progress
        from pipeline.environment import link_max_assertions, review_settings
        from pipeline.llm.environment import model_settings
        from pipeline.model.config import GatePolicy, RunConfig
        from pipeline.run.api import check_set, load_report

        earlier = load_report(previous) if previous else None
        settings = review_settings()
        server, models = (None if no_model else model_settings()) or (None, None)
        config = RunConfig(
            mode=mode,
            require_review=settings.require_review and not no_review,
            policy=GatePolicy(audit_sample=settings.audit_sample),
            use_model=not no_model,
            models=models,
            link_max_assertions=link_max_assertions(),
            use_ocr=not no_ocr,
            checklist=rows_of(checklist) if checklist else (),
            stated=stated_facts(fact or []),
            skipped_checks=known_checks(skip or []),
        )
        if estimate or out is None:
            from conflict_checker.cli.estimate import print_estimate

            print_estimate(paths, revised or [], config, pdf)
            return
        with shown_progress() as progress:
            report = check_set(
                paths,
                out,
                config,
                pdf,
                only_json=only == "json",
                progress=progress,
                server=server,
                previous=earlier,
                revised=revised or [],
            )
    from conflict_checker.cli.terminal import print_summary

    print_summary(report, out / ("conflicts.json" if only else "report.html"))
