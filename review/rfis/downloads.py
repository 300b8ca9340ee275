"""RFIs as files: a PDF each, a ZIP of those, and the log."""

from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO
from zipfile import ZipFile

from django.http import FileResponse, Http404
from django.utils import timezone

from pipeline.pdf.pool import shared_pool
from pipeline.report.rfi_log import Cell, log_csv, log_xlsx
from pipeline.report.rfi_pdf import PrintedItem, PrintedRfi, rfi_pdf
from pipeline.report.wording import change_in_words
from review.jobs.blobs import blobs
from review.projects.files import keep_bytes
from review.projects.models import Project
from review.reports.files import kept_file
from review.rfis.models import Stage
from review.rfis.series import series_of
from review.rfis.standing import Item, Standing

FILES = ("rfis.zip", "rfi-log.xlsx", "rfi-log.csv")


def pdf_response(standing: Standing) -> FileResponse:
    return _attachment(pdf_file(standing).open("rb"), _pdf_name(standing))


def file_response(project: Project, log: Sequence[Standing], name: str) -> FileResponse:
    """One of FILES, of those RFIs. Raises Http404 for any other name."""
    if name not in FILES:
        raise Http404
    if name == "rfis.zip":
        return _attachment(_zipped(log), name)
    rows = [_log_row(standing) for standing in log]
    title = " · ".join(filter(None, (series_of(project).firm, project.name, "RFI log")))
    return _attachment(BytesIO(log_xlsx(title, rows) if name.endswith(".xlsx") else log_csv(rows)), name)


def pdf_file(standing: Standing) -> Path:
    printed = _printed(standing)
    return kept_file(
        standing.rfi.job,
        "rfi.pdf",
        printed,
        lambda: keep_bytes(standing.rfi.job, rfi_pdf(printed, blobs, shared_pool())),
    )


def _attachment(file: IO[bytes], name: str) -> FileResponse:
    return FileResponse(
        file, as_attachment=True, filename=name, headers={"Cache-Control": "private, no-cache"}
    )


def _pdf_name(standing: Standing) -> str:
    rfi = standing.rfi
    return f"{rfi.rfi_id} rev {rfi.revision}.pdf" if rfi.revision else f"{rfi.rfi_id}.pdf"


def _zipped(log: Sequence[Standing]) -> IO[bytes]:
    """What was withdrawn before it was sent is nothing to anyone outside."""
    file = TemporaryFile()  # noqa: SIM115 (the response closes it)
    with ZipFile(file, "w") as archive:
        for standing in log:
            if standing.asked or standing.rfi.sent_on:
                archive.write(pdf_file(standing), _pdf_name(standing))
    file.seek(0)
    return file


def _printed(standing: Standing) -> PrintedRfi:
    rfi = standing.rfi
    # A line keeps its place in a list that was sent, since the answer may cite it by number.
    items = standing.items if rfi.sent_on else standing.asked or standing.items
    words = ("subject", "references", "background", "question", "proposed_answer", "answer", "discipline")
    facts = ("rfi_id", "revision", "cost_impact", "schedule_impact", "due_on", "answered_on")
    return PrintedRfi(
        **{name: getattr(rfi, name) for name in (*words, *facts)},
        firm=rfi.firm or series_of(rfi.project).firm,
        project=rfi.project.name + (" (a sample, not a real project)" if rfi.job.input.sample else ""),
        is_list=rfi.kind == "cleanup",
        status=rfi.get_status_display() if standing.asked else "Withdrawn",
        priority=standing.priority.capitalize(),
        notices=_notices(standing),
        dated=rfi.sent_on or timezone.localdate(rfi.created_at),
        items=tuple(map(_printed_item, items)),
    )


def _printed_item(item: Item) -> PrintedItem:
    return PrintedItem(
        **item.issued.model_dump(include={"subject", "background", "question"}),
        evidence=() if item.withdrawn else item.issued.evidence,
        sources={file.file: file.blob for file in item.line.first.job.input.files},
        withdrawn=item.withdrawn,
        notes=_corrections(item),
    )


def _corrections(item: Item) -> tuple[str, ...]:
    """What a reviewer changed. Their comments are for their colleagues, and stay in the report."""
    changes = [change for made in item.notices for change in made.changes]
    return tuple(f"Revised since it was drafted. {change_in_words(change)}" for change in changes)


def _notices(standing: Standing) -> tuple[str, ...]:
    rfi = standing.rfi
    if not standing.asked:
        return ("Withdrawn. It needs no answer.",)
    notices = [f"Revision {rfi.revision}: {rfi.revision_note}"] if rfi.revision else []
    if rfi.kind != "cleanup":
        notices += _corrections(standing.items[0])
    if rfi.status == Stage.DRAFT:
        states = {item.latest.review_state for item in standing.asked}
        doubts = {
            "No reviewer has checked all of it.": "unreviewed" in states,
            "The reviewer was unsure.": "unsure" in states,
            "The proposed answer is a model's.": standing.proposed_by_model,
        }
        notices.append(" ".join(["Draft, not yet sent.", *(words for words, so in doubts.items() if so)]))
    return tuple(notices)


def _log_row(standing: Standing) -> list[Cell]:
    rfi = standing.rfi
    return [
        rfi.rfi_id,
        rfi.revision,
        rfi.get_status_display(),
        standing.mark.capitalize(),
        rfi.subject,
        rfi.discipline,
        standing.priority.capitalize(),
        timezone.localdate(rfi.created_at),
        rfi.sent_on,
        rfi.due_on,
        rfi.answered_on,
        standing.reissue,
        rfi.question,
        rfi.proposed_answer,
        rfi.answer,
        rfi.cost_impact,
        rfi.schedule_impact,
        rfi.references,
        "\n".join(f"Job {e.job_id}: {e.rfi.issue_id}" for item in standing.items for e in item.line.entries),
    ]
