"""`conflict-checker ask`."""

from __future__ import annotations

import io
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pipeline.model.errors import BadSetting, printable
from pipeline.model.phrases import listed

if TYPE_CHECKING:
    from pipeline.model.answer import Answer


def ask(
    given: Annotated[
        list[str],
        typer.Argument(
            metavar="PATH... QUESTION", help="PDFs, folders and ZIPs: one set. Then the question."
        ),
    ],
    question: Annotated[
        list[str] | None,
        typer.Option("--question", "-q", metavar="TEXT", help="In place of QUESTION. Repeatable."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print each answer as one line of JSON.")] = False,
    no_ocr: Annotated[bool, typer.Option("--no-ocr", help="Leave pictures and stroked text unread.")] = False,
) -> None:
    """Answer questions about one drawing set, with quotes. Needs a model."""
    paths, questions = _parted(given, question)
    from pipeline.llm.environment import model_settings

    if (configured := model_settings()) is None:
        raise BadSetting("ask", "needs a model, and none is configured. Set LLM_API_KEY or LLM_BASE_URL.")
    from conflict_checker.cli.progress import shown_progress
    from pipeline.agents.answering import answer_question
    from pipeline.model.config import RunConfig
    from pipeline.pdf.pool import PdfPool
    from pipeline.run.asking import set_to_ask
    from pipeline.run.local import in_parallel

    server, models = configured
    config = RunConfig(models=models, use_ocr=not no_ocr)
    with (
        PdfPool() as pdf,
        shown_progress() as progress,
        set_to_ask(paths, config, pdf, server, progress) as context,
    ):
        at_once = models.stages["ask"].concurrency
        answers = in_parallel("Asking", questions, lambda q: answer_question(context, q), at_once, progress)
        costs = [call.cost for call in context.gateway.ledger.calls()]
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace", encoding="utf-8" if as_json else None)
    for answer in answers.values():
        print(answer.model_dump_json() if as_json else "\n".join(map(printable, _lines(answer))))
    cost = "not known" if None in costs else f"${sum(filter(None, costs)):.4f}"
    print(f"Cost of model calls: {cost}.", file=sys.stderr)
    raise typer.Exit(int(any(answer.failure for answer in answers.values())))


def _parted(given: list[str], options: list[str] | None) -> tuple[list[Path], list[str]]:
    from os.path import exists

    from pipeline.model.answer import tidy_question

    paths, questions = (given, options) if options else (given[:-1], given[-1:])
    if not paths or (not options and exists(questions[0])):  # noqa: PTH110 (this one never raises)
        raise typer.BadParameter("give the set's paths, and then a question in quotes.")
    try:
        return [Path(path) for path in paths], list(dict.fromkeys(map(tidy_question, questions)))
    except ValueError as error:
        raise typer.BadParameter(str(error)) from None


def _lines(answer: Answer) -> Iterator[str]:
    yield answer.question
    for statement in answer.statements:
        yield f"  {statement.text}"
        for quote in statement.evidence:
            ocr = " (read by OCR: check it on the sheet)" * (quote.read_by == "ocr")
            yield f'    {quote.sheet_name}{f", {quote.role}" * bool(quote.role)}: "{quote.source_text}"{ocr}'
    if answer.not_told:
        yield f"  The set does not tell: {answer.not_told}"
    yield from (
        f"  Not verified, so do not rely on it: {each.text} ({each.reason})" for each in answer.withheld
    )
    if answer.failure:
        yield f"  {answer.failure} `conflict-checker doctor` tries the model."
    elif answer.outcome != "answered":
        yield from (f"    {look.what}" for look in answer.looked_at)
        if answer.unread:
            yield f"    Not wholly read: {listed(answer.unread)}"
    yield ""
