"""The local driver: runs the waves in this process, with no database and no broker."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from typing import Any, NamedTuple

from pipeline.files.store import BlobStore
from pipeline.llm.gateway import Gateway
from pipeline.model.analysis import Analysis
from pipeline.model.config import RunConfig
from pipeline.model.drawing_set import DrawingSet
from pipeline.model.model_settings import Server
from pipeline.model.report import ProjectInput, Report
from pipeline.pdf.pool import PdfPool
from pipeline.reissue.decisions import keep_rejections, only_new_rfis, with_carried_rfis
from pipeline.reissue.findings import compare
from pipeline.report.publish import unattended
from pipeline.run.rfis import polish
from pipeline.run.waves.read import READ
from pipeline.run.waves.sequence import waves_for
from pipeline.run.waves.wave import Result, Run, Wave

#: Told what is under way, how many of its parts are done, and how many there are.
Progress = Callable[[str, int, int], None]


def no_progress(label: str, done: int, total: int) -> None:
    """For callers that show none."""


class Checked(NamedTuple):
    report: Report
    drawings: DrawingSet


def report_on(
    project: ProjectInput,
    config: RunConfig,
    store: BlobStore,
    pdf: PdfPool,
    progress: Progress = no_progress,
    *,
    server: Server | None = None,
    previous: Report | None = None,
) -> Checked:
    """The report of a run that nobody reviews. Its RFIs are written within the same budget."""
    models = config.models and config.models.budgeted(sum(file.pages for file in project.files))
    with closing(Gateway.local(server, models)) as gateway:
        analysis, drawings = analyse(project, config, store, pdf, progress, gateway, previous)
        report = drafted = only_new_rfis(unattended(analysis, config))
        if config.models and drafted.rfis:
            # On a thread, so that Ctrl-C does not wait for the model.
            worded = in_parallel("Wording RFIs", ["all"], lambda _: polish(gateway, drafted), 1, progress)
            report = worded["all"]
    return Checked(with_carried_rfis(report, previous) if previous else report, drawings)


def analyse(
    project: ProjectInput,
    config: RunConfig,
    store: BlobStore,
    pdf: PdfPool,
    progress: Progress,
    gateway: Gateway,
    previous: Report | None = None,
) -> tuple[Analysis, DrawingSet]:
    outputs: dict[str, Any] = {}
    run = Run(config, project, store, pdf, fetch=lambda wave: outputs[wave.name], gateway=gateway)
    waves = waves_for(config)
    for wave in waves:
        outputs[wave.name] = wave.fold(run, results_of(wave, run, progress))
    analysis: Analysis = outputs[waves[-1].name]
    if previous is None:
        return analysis, run.output(READ)
    report = keep_rejections(compare(analysis.report, previous, run.output(READ)), previous)
    return analysis.model_copy(update={"report": report}), run.output(READ)


def results_of(wave: Wave[Any, Any], run: Run, progress: Progress) -> dict[str, Any]:
    return in_parallel(
        wave.label, wave.scopes(run), lambda scope: wave.work(run, scope), wave.concurrency(run), progress
    )


def in_parallel(
    label: str, parts: list[str], work: Callable[[str], Result], at_once: int, progress: Progress
) -> dict[str, Result]:
    """Each part's result, in the order given."""
    progress(label, 0, len(parts))
    threads = ThreadPoolExecutor(at_once)
    try:
        futures = {part: threads.submit(work, part) for part in parts}
        for done, _ in enumerate(as_completed(futures.values()), start=1):
            progress(label, done, len(parts))
        return {part: future.result() for part, future in futures.items()}
    finally:
        # Ctrl-C must not wait for a page that hangs. Closing the pool frees those threads.
        threads.shutdown(wait=False, cancel_futures=True)
