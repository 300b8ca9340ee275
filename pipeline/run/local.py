"""The local driver: runs the waves in this process, with no database and no broker."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, as_completed
from contextlib import ExitStack, closing, contextmanager
from functools import cache, partial
from threading import Lock
from typing import Any, NamedTuple

from pipeline.files.store import BlobStore
from pipeline.llm.gateway import Gateway
from pipeline.model.analysis import Analysis
from pipeline.model.config import RunConfig
from pipeline.model.drawing_set import DrawingSet
from pipeline.model.model_settings import Server
from pipeline.model.report import ProjectInput, Report
from pipeline.pdf.pool import PdfPool
from pipeline.run.waves.read import READ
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
        from pipeline.reissue.decisions import only_new_rfis, with_carried_rfis
        from pipeline.report.publish import unattended
        from pipeline.run.rfis import polish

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
    outputs: dict[str, Callable[[], Any]] = {}
    folding: dict[str, Lock] = {}

    def fetch(wave: Wave[Any, Any]) -> Any:
        with folding[wave.name]:
            return outputs[wave.name]()

    run = Run(config, project, store, pdf, fetch=fetch, gateway=gateway)
    with ExitStack() as under_way:

        def start(wave: Wave[Any, Any]) -> None:
            results = under_way.enter_context(_started(wave, run, progress))
            folding[wave.name] = Lock()
            outputs[wave.name] = cache(lambda: wave.fold(run, results()))

        start(READ)
        # Loading the checks and agents takes half a second, in which the helpers already read.
        from pipeline.reissue.decisions import keep_rejections
        from pipeline.reissue.findings import compare
        from pipeline.run.waves.sequence import waves_for

        for wave in waves_for(config):
            if wave is not READ:
                start(wave)
            if not wave.works_aside:
                analysis: Analysis = fetch(wave)
    if previous is None:
        return analysis, run.output(READ)
    report = keep_rejections(compare(analysis.report, previous, run.output(READ)), previous)
    return analysis.model_copy(update={"report": report}), run.output(READ)


def results_of(wave: Wave[Any, Any], run: Run, progress: Progress) -> dict[str, Any]:
    with _started(wave, run, progress) as results:
        return results()


def in_parallel(
    label: str, parts: list[str], work: Callable[[str], Result], at_once: int, progress: Progress
) -> dict[str, Result]:
    """Each part's result, in the order given."""
    progress(label, 0, len(parts))
    with _on_threads(parts, work, at_once) as futures:
        return _awaited(label, futures, progress)


@contextmanager
def _started(wave: Wave[Any, Any], run: Run, progress: Progress) -> Iterator[Callable[[], dict[str, Any]]]:
    """Gives a function that waits for the results, and has them in the order of the scopes."""
    scopes, work, at_once = wave.scopes(run), partial(wave.work, run), wave.concurrency(run)
    order = wave.working_order(run, scopes)
    if not wave.works_aside:
        progress(wave.label, 0, len(order))
    with ExitStack() as threads:
        if at_once == 1 and not wave.asks_models:
            results = partial(_one_by_one, wave.label, order, work, progress)
        else:
            futures = threads.enter_context(_on_threads(order, work, at_once))
            results = partial(_awaited, wave.label, futures, progress)

        def waited_for() -> dict[str, Any]:
            if wave.works_aside:
                progress(wave.label, 0, len(order))
            return dict.fromkeys(scopes) | results()

        yield waited_for


def _one_by_one(
    label: str, parts: list[str], work: Callable[[str], Result], progress: Progress
) -> dict[str, Result]:
    results = {}
    for done, part in enumerate(parts, start=1):
        results[part] = work(part)
        progress(label, done, len(parts))
    return results


@contextmanager
def _on_threads(
    parts: list[str], work: Callable[[str], Result], at_once: int
) -> Iterator[dict[str, Future[Result]]]:
    threads = ThreadPoolExecutor(at_once)
    try:
        yield {part: threads.submit(work, part) for part in parts}
    finally:
        # Ctrl-C must not wait for a page that hangs. Closing the pool frees those threads.
        threads.shutdown(wait=False, cancel_futures=True)


def _awaited(label: str, futures: dict[str, Future[Result]], progress: Progress) -> dict[str, Result]:
    for done, _ in enumerate(as_completed(futures.values()), start=1):
        progress(label, done, len(futures))
    return {part: future.result() for part, future in futures.items()}
