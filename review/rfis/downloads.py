"""RFIs as files: a PDF each, a ZIP of those, and the log."""

from collections.abc import Callable, Sequence
from io import BytesIO
from zipfile import ZipFile

from django.http import Http404, HttpResponseBase
from django.utils import timezone

from pipeline.report.rfi_log import COLUMNS, log_csv, log_xlsx
from pipeline.report.rfi_pdf import PrintedItem, PrintedRfi
from pipeline.report.rfi_wording import DRAFT, MODELS_PROPOSAL, UNCHECKED
from pipeline.report.spreadsheet import Cell
from pipeline.report.wording import change_in_words
from review.downloads.builders import RFI_PDF, RFI_ZIP, RfiBundle, ZippedRfi, pdf_name
from review.downloads.building import ask_for
from review.downloads.models import Download
from review.downloads.responses import attachment
from review.projects.models import Project
from review.rfis.directory import Directory
from review.rfis.items import RfiItem
from review.rfis.models import LoggedRfi, Stage

FILES = (RFI_ZIP, "rfi-log.xlsx", "rfi-log.csv")


def printed_rfi(rfi: LoggedRfi) -> PrintedRfi:
    return _printed(rfi, Directory(rfi.project))


def pdf_download(rfi: LoggedRfi) -> Download:
    printed = printed_rfi(rfi)
    return ask_for(rfi.job, RFI_PDF, printed, pdf_name(printed))


def file_response(
    project: Project, log: Sequence[LoggedRfi], name: str, respond: Callable[[Download], HttpResponseBase]
) -> HttpResponseBase:
    """One of FILES, of those RFIs. `respond` answers for a worker's. Raises Http404 for any other name."""
    if name not in FILES:
        raise Http404
    directory = Directory(project)
    if name != RFI_ZIP:
        rows = [_log_row(rfi) for rfi in log]
        title = " · ".join(filter(None, (directory.series.firm, project.name, project.number, "RFI log")))
        return attachment(BytesIO(log_xlsx(title, rows) if name.endswith(".xlsx") else log_csv(rows)), name)
    if outgoing := list(filter(_goes_out, log)):
        rfis = tuple(ZippedRfi(job_id=each.job_id, printed=_printed(each, directory)) for each in outgoing)
        return respond(ask_for(outgoing[0].job, RFI_ZIP, RfiBundle(rfis=rfis), name))
    empty = BytesIO()
    ZipFile(empty, "w").close()
    return attachment(BytesIO(empty.getvalue()), name)


def _goes_out(rfi: LoggedRfi) -> bool:
    """What was withdrawn before it was sent is nothing to anyone outside."""
    return bool(rfi.asked or rfi.sent_on)


def _printed(rfi: LoggedRfi, directory: Directory) -> PrintedRfi:
    words = ("subject", "references", "question", "proposed_answer", "answer", "discipline")
    facts = ("rfi_id", "revision", "cost_impact", "schedule_impact", "due_on", "answered_on")
    return PrintedRfi(
        **{name: getattr(rfi, name) for name in (*words, *facts)},
        background=rfi.shown_background,
        parties=directory.parties(rfi),
        specification=rfi.specification,
        project=rfi.project.name + (" (a sample, not a real project)" if rfi.job.input.sample else ""),
        is_list=rfi.kind == "cleanup",
        is_joined=rfi.is_joined,
        status=rfi.get_status_display() if rfi.asked else "Withdrawn",
        priority=rfi.priority.capitalize(),
        notices=_notices(rfi),
        dated=rfi.sent_on or timezone.localdate(rfi.created_at),
        items=tuple(map(_printed_item, rfi.listed)),
    )


def _printed_item(item: RfiItem) -> PrintedItem:
    return PrintedItem(
        subject=item.subject,
        question=item.question,
        proposed_answer=item.proposed_answer,
        background=item.background,
        evidence=() if item.withdrawn else item.issued.evidence,
        sources={file.file: file.blob for file in item.first.job.input.files},
        withdrawn=item.withdrawn,
        notes=_corrections(item),
    ).pictured_from(item.reports.by_job[item.first.job_id])


def _corrections(item: RfiItem) -> tuple[str, ...]:
    """What a reviewer changed."""
    changes = [change for made in item.notices for change in made.changes]
    return tuple(f"Revised since it was drafted. {change_in_words(change)}" for change in changes)


def _notices(rfi: LoggedRfi) -> tuple[str, ...]:
    if not rfi.asked:
        return ("Withdrawn. It needs no answer.",)
    notices = [f"Revision {rfi.revision}: {rfi.revision_note}"] if rfi.revision else []
    if not rfi.is_itemised:
        notices += _corrections(rfi.items[0])
    if rfi.status == Stage.DRAFT:
        doubts = {
            UNCHECKED: rfi.unreviewed,
            "The reviewer was unsure.": rfi.doubted,
            MODELS_PROPOSAL: rfi.proposed_by_model,
        }
        notices.append(" ".join([DRAFT, *(words for words, so in doubts.items() if so)]))
    elif rfi.unreviewed:
        notices.append(UNCHECKED)
    return tuple(notices)


def _questions(rfi: LoggedRfi) -> str:
    items = enumerate(rfi.listed if rfi.is_joined else (), 1)
    return "\n".join(
        [rfi.question, *(f"{n}. {'Withdrawn.' if i.withdrawn else i.question}" for n, i in items)]
    )


def _log_row(rfi: LoggedRfi) -> list[Cell]:
    marks = ", ".join(filter(None, (rfi.mark, "unreviewed" * rfi.unreviewed)))
    head: list[Cell] = [rfi.rfi_id, rfi.revision, rfi.get_status_display(), marks.capitalize()]
    if not _goes_out(rfi):
        return head + [None] * (len(COLUMNS) - len(head))
    return [
        *head,
        rfi.subject,
        rfi.discipline,
        rfi.priority.capitalize(),
        timezone.localdate(rfi.created_at),
        rfi.sent_on,
        rfi.due_on,
        rfi.answered_on,
        rfi.reissue,
        _questions(rfi),
        rfi.proposed_answer,
        rfi.answer,
        rfi.cost_impact,
        rfi.schedule_impact,
        rfi.references,
        "\n".join(f"Job {e.job_id}: {e.rfi.issue_id}" for item in rfi.listed for e in item.entries),
        rfi.ball_with,
        rfi.days_overdue or None,
        str(rfi.promise or ""),
        "\n".join(file.name for file in rfi.answer_files.all()),
    ]
