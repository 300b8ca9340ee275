"""Checks a set from paths to written reports. `pipeline` exports the public part of this."""

import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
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
from pipeline.report.outputs import OUTPUTS, writer_of
from pipeline.report.rfi_files import log_rows, printed_rfis
from pipeline.report.rfi_log import log_csv, log_xlsx
from pipeline.report.rfi_pdf import rfi_pdf
from pipeline.run.local import Progress, in_parallel, no_progress, report_on

PathLike = str | os.PathLike[str]
JSON_REPORT, RFI_FOLDER = "conflicts.json", "rfis"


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
    names = [JSON_REPORT] if only_json else list(OUTPUTS)
    with temporary_store([*paths, *revised]) as store:
        project = project_input(paths, revised, store, pdf)
        if out:
            # Before the work, so that nobody waits for a report that cannot be saved.
            make_room([out / name for name in names], [store.path(file.sha256) for file in project.files])
        report, links = report_on(project, config, store, pdf, progress, server=server, previous=previous)
        if out:
            in_parallel(
                "Writing reports",
                names,
                lambda name: _write(out / name, partial(writer_of(name, lambda: links), report, store, pdf)),
                pdf.size + 1,
                progress,
            )
        if out and not only_json and report.summary.review.state != "preliminary":
            _write_rfis(report, store, pdf, out, progress)
    return report


def project_input(
    paths: Sequence[Path], revised: Sequence[Path], store: BlobStore, pdf: PdfPool
) -> ProjectInput:
    files = take_in(paths, store, pdf)
    if revised:
        newer = [file.model_copy(update={"layer": 1}) for file in take_in(revised, store, pdf)]
        files = (*carried_under(files, newer), *newer)
    return ProjectInput(files=files, name=_set_name(paths))


@contextmanager
def temporary_store(paths: Sequence[Path]) -> Iterator[FolderStore]:
    with scratch_folder() as folder:
        yield FolderStore(folder, lasting=paths)


def make_room(targets: Sequence[Path], inputs: Sequence[Path]) -> None:
    """Make the targets' folder, or raise UnwritableOutput."""
    folder = targets[0].parent
    with errors.writing(str(folder)):
        folder.mkdir(parents=True, exist_ok=True)
        with scratch_folder(folder):
            pass
    for target in targets:
        if target.exists() and any(map(target.samefile, inputs)):
            raise errors.UnwritableOutput(str(target), "would overwrite an input. Choose another --out.")


def _write_rfis(report: Report, store: BlobStore, pdf: PdfPool, out: Path, progress: Progress) -> None:
    printed = printed_rfis(report, date.today())
    rows, title = log_rows(report, printed), f"{report.project_input.name} · RFI log"
    files: dict[str, Callable[[], bytes]] = {
        **{f"{RFI_FOLDER}/{rfi.rfi_id}.pdf": partial(rfi_pdf, rfi, store, pdf) for rfi in printed},
        "rfi-log.xlsx": partial(log_xlsx, title, rows),
        "rfi-log.csv": partial(log_csv, rows),
    }
    inputs = [store.path(file.sha256) for file in report.project_input.files]
    make_room(targets := [out / name for name in files], inputs)
    in_parallel(
        "Writing RFIs",
        list(files),
        lambda name: _write(out / name, lambda draft: draft.write_bytes(files[name]())),
        pdf.size + 1,
        progress,
    )
    # An earlier check into this folder may have drafted more. An earlier issue's keep their numbers.
    last = max(report.reissue.last_rfi_number if report.reissue else 0, len(report.rfis_by_number()))
    for path in out.glob(f"{RFI_FOLDER}/RFI-*.pdf"):
        number = path.stem.removeprefix("RFI-")
        if (
            number.isdecimal()
            and int(number) > last
            and path not in targets
            and not any(map(path.samefile, inputs))
        ):
            with errors.writing(str(path)):
                path.unlink()


def _write(target: Path, write: Callable[[Path], object]) -> None:
    """Whole or not at all, so that a failure leaves an earlier report as it was."""
    with errors.writing(str(target)), scratch_folder(target.parent) as folder:
        draft = folder / target.name
        write(draft)
        draft.replace(target)


def _listed(paths: PathLike | Iterable[PathLike]) -> list[Path]:
    return [Path(paths)] if isinstance(paths, str | os.PathLike) else [Path(path) for path in paths]


def _set_name(paths: Sequence[Path]) -> str:
    place = Path(os.path.commonpath([path.resolve() for path in paths]))
    return plain_name(place.stem if place.suffix.lower() in (".pdf", ".zip") else place.name)
