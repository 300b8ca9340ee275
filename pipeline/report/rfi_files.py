"""The RFIs of a report that has no project, and so no log that is kept: as PDFs, and as a log."""

from collections.abc import Sequence
from datetime import date, timedelta

from pipeline.model.finding import SEVERITIES
from pipeline.model.parties import Parties, Party
from pipeline.model.report import Report
from pipeline.model.rfi import Rfi
from pipeline.report.rfi_log import COLUMNS
from pipeline.report.rfi_pdf import PrintedItem, PrintedRfi
from pipeline.report.rfi_wording import (
    DAYS_TO_ANSWER,
    DRAFT,
    MODELS_PROPOSAL,
    UNCHECKED,
    UNKNOWN_IMPACT,
    drafted_words,
)
from pipeline.report.spreadsheet import Cell


def printed_rfis(report: Report, today: date) -> list[PrintedRfi]:
    """Those that it drafted. An earlier issue has printed those that it raised."""
    groups = ([rfi for rfi in group if not rfi.carried] for group in report.rfis_by_number().values())
    return [_printed(group, report, today) for group in groups if group]


def log_rows(report: Report, printed: Sequence[PrintedRfi]) -> list[list[Cell]]:
    drafted = {rfi.rfi_id: rfi for rfi in printed}
    rows = []
    for rfi_id, group in report.rfis_by_number().items():
        cells: dict[str, Cell] = {"RFI": rfi_id, "Findings": "\n".join(rfi.issue_id for rfi in group)}
        if rfi := drafted.get(rfi_id):
            cells |= {
                "Revision": rfi.revision,
                "Status": rfi.status,
                "Mark": "Unreviewed",
                "Subject": rfi.subject,
                "Discipline": rfi.discipline,
                "Priority": rfi.priority,
                "Drafted": rfi.dated,
                "Due": rfi.due_on,
                "Question": rfi.question,
                "Proposed answer": rfi.proposed_answer,
                "Cost impact": rfi.cost_impact,
                "Schedule impact": rfi.schedule_impact,
                "References": rfi.references,
            }
        else:
            subjects = "\n".join(line.subject for line in group)
            cells |= {"Status": "Raised earlier", "Subject": subjects, "Reissue": "Still open"}
        rows.append([cells.get(heading) for heading in COLUMNS])
    return rows


def _printed(group: Sequence[Rfi], report: Report, today: date) -> PrintedRfi:
    first = group[0]
    finding = next(each for each in report.validated_issues if each.issue_id == first.issue_id)
    sources = {file.file: file.blob for file in report.project_input.files}
    items = (
        PrintedItem(
            subject=rfi.subject,
            background=rfi.background,
            question=rfi.question,
            evidence=rfi.evidence,
            sources=sources,
        ).pictured_from(report)
        for rfi in group
    )
    fields = {
        "parties": Parties(to=_answers_for(first.discipline, report)),
        "project": report.project_input.name,
        "rfi_id": first.rfi_id,
        "revision": 0,
        "is_list": first.kind == "cleanup",
        "status": "Draft",
        "notices": [" ".join([DRAFT, UNCHECKED, *([MODELS_PROPOSAL] if first.proposed_answer else [])])],
        "dated": today,
        "due_on": today + timedelta(days=DAYS_TO_ANSWER),
        "priority": min((rfi.priority for rfi in group), key=SEVERITIES.index).capitalize(),
        "cost_impact": UNKNOWN_IMPACT,
        "schedule_impact": UNKNOWN_IMPACT,
        "answer": "",
        "answered_on": None,
        "items": tuple(items),
    }
    return PrintedRfi.model_validate(drafted_words(group, finding) | fields)


def _answers_for(discipline: str | None, report: Report) -> Party:
    """The firm that the sheets name for it, or else the architect."""
    for wanted in (discipline, "Architectural"):
        if firms := [firm for firm in report.firms if firm.firm and wanted in firm.disciplines]:
            return firms[0].party
    return Party()
