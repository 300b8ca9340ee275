"""Checks a set from paths to written reports. `pipeline` exports the public part of this."""

import os
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from pydantic import ValidationError

from pipeline.environment import link_max_assertions
from pipeline.files.folder_store import FolderStore
from pipeline.files.scratch import scratch_folder
from pipeline.files.store import BlobStore
from pipeline.intake.checklist import load_checklist
from pipeline.intake.sources import plain_name
from pipeline.intake.take_in import take_in
from pipeline.llm.environment import model_settings
from pipeline.model import errors
from pipeline.model.config import Mode, RunConfig
from pipeline.model.model_settings import Server
from pipeline.model.report import ProjectInput, Report
from pipeline.pdf.pool import PdfPool
from pipeline.reissue.layers import carried_under
from pipeline.run.local import Progress, no_progress, report_on
from pipeline.run.writing import make_room

PathLike = str | os.PathLike[str]
JSON_REPORT = "conflicts.json"
#: Those of `OUTPUTS`, whose writers are not loaded until the sheets are read.
REPORTS = (JSON_REPORT, "report.html", "marked-up.pdf", "findings.xlsx", "schedules.xlsx", "overlays.pdf")


def check(
    paths: PathLike | Iterable[PathLike],
    out: PathLike | None = None,
    *,
    previous: PathLike | Report | None = None,
    revised: PathLike | Iterable[PathLike] = (),
    checklist: PathLike | None = None,
    mode: Mode = "agent",
    review: bool = True,
    model: bool = True,
    ocr: bool = True,
    only_json: bool = False,
    progress: Progress = no_progress,
) -> Report:
    """Check PDFs, folders and ZIPs as one set, and write the reports into `out` if it is given.

    `previous` is the report of an earlier issue to compare with. `revised` sheets are laid over the set.
    `checklist` is a CSV or XLSX file of a firm's own rows. What is passed over in it gives a warning.
    With `model`, the LLM_* and AGENT_* settings in the environment or `.env` decide which models run.
    Raises InputError for input that cannot be checked, a bad setting, or an `out` that cannot be written.
    """
    earlier = previous if previous is None or isinstance(previous, Report) else load_report(previous)
    rows, passed_over = ((), ()) if checklist is None else load_checklist(Path(checklist))
    for note in passed_over:
        warnings.warn(f"{checklist}: {note}", stacklevel=2)
    server, models = (model and model_settings()) or (None, None)
    config = RunConfig(
        mode=mode,
        require_review=review,
        use_model=model,
        use_ocr=ocr,
        models=models,
        checklist=rows,
        link_max_assertions=link_max_assertions(),
    )
    with PdfPool() as pdf:
        pdf.start("pipeline.read.pdf_page")
        folder = None if out is None else Path(out)
        return check_set(
            _listed(paths),
            folder,
            config,
            pdf,
            only_json=only_json,
            progress=progress,
            server=server,
            previous=earlier,
            revised=_listed(revised),
        )


def load_report(path: PathLike) -> Report:
    """Read a `conflicts.json`, given itself or its folder."""
    file = Path(path, JSON_REPORT) if Path(path).is_dir() else Path(path)
    if Path(path).is_dir() and not file.exists():
        raise errors.NotAReport(str(path), f"holds no {JSON_REPORT}. Give the --out folder of a check.")
    with errors.reading(str(file)):
        data = file.read_bytes()
    try:
        return Report.model_validate_json(data)
    except ValidationError as error:
        field, reason = errors.first_fault(error)
        where = f" {field}: {reason}." if field else ""
        raise errors.NotAReport(str(file), errors.NotAReport.cause + where) from error


def check_set(
    paths: Sequence[Path],
    out: Path | None,
    config: RunConfig,
    pdf: PdfPool,
    *,
    only_json: bool,
    progress: Progress,
    server: Server | None = None,
    previous: Report | None = None,
    revised: Sequence[Path] = (),
) -> Report:
    names = [JSON_REPORT] if only_json else list(REPORTS)
    with temporary_store([*paths, *revised]) as store:
        project = project_input(paths, revised, store, pdf, progress)
        if out:
            # Before the work, so that nobody waits for a report that cannot be saved.
            make_room([out / name for name in names], [store.path(file.sha256) for file in project.files])
        checked = report_on(project, config, store, pdf, progress, server=server, previous=previous)
        report = checked.report
        if out:
            from pipeline.run.report_files import write_reports

            write_reports(checked, names, store, pdf, out, progress)
        if out and not only_json and report.summary.review.state != "preliminary":
            # Other runs must not pay for loading what prints them.
            from pipeline.run.rfi_files import write_rfis

            write_rfis(report, store, pdf, out, progress)
    return report


def project_input(
    paths: Sequence[Path],
    revised: Sequence[Path],
    store: BlobStore,
    pdf: PdfPool,
    progress: Progress = no_progress,
) -> ProjectInput:
    files = take_in(paths, store, pdf, partial(progress, "Opening files"))
    if revised:
        newer = [file.model_copy(update={"layer": 1}) for file in take_in(revised, store, pdf)]
        files = (*carried_under(files, newer), *newer)
    return ProjectInput(files=files, name=_set_name(paths))


@contextmanager
def temporary_store(paths: Sequence[Path]) -> Iterator[FolderStore]:
    with scratch_folder() as folder:
        yield FolderStore(folder, lasting=paths)


def _listed(paths: PathLike | Iterable[PathLike]) -> list[Path]:
    return [Path(paths)] if isinstance(paths, str | os.PathLike) else [Path(path) for path in paths]


def _set_name(paths: Sequence[Path]) -> str:
    place = Path(os.path.commonpath([path.resolve() for path in paths]))
    return plain_name(place.stem if place.suffix.lower() in (".pdf", ".zip") else place.name)
