"""Writes `findings.xlsx`: a summary, one row a finding, and what was and was not checked."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from pipeline.files.store import BlobStore
from pipeline.model.evidence import with_verdicts
from pipeline.model.finding import BY_REVIEWER, Finding
from pipeline.model.phrases import sheet_name
from pipeline.model.report import Report, Summary
from pipeline.model.rfi import Amendment, Rfi
from pipeline.model.trades import trade_names
from pipeline.pdf.pool import PdfPool
from pipeline.report import wording
from pipeline.report.addenda import ADDENDA_COLUMNS, addenda_table
from pipeline.report.checklist import checklist_lines
from pipeline.report.corrections import verdict_in_words
from pipeline.report.opening import opening_of
from pipeline.report.redaction import for_sending
from pipeline.report.spreadsheet import add_table
from pipeline.report.unchecked import KINDS, sheet_sizes, where_on_sheet
from pipeline.report.wording import worded
from pipeline.report.workbook_scope import SCOPE_COLUMNS, scope_rows
from pipeline.report.workbook_summary import add_summary

Row = Sequence[str | float | None]

#: Each heading, with its column's width in characters.
FINDING_COLUMNS = {
    "ID": 14,
    "Exposure": 11,
    "Severity": 11,
    "Trades": 20,
    "Disciplines": 16,
    "Sheets": 16,
    "Title": 40,
    "Why it matters": 40,
    "Description": 64,
    "Question": 40,
    "Location": 16,
    "Quotes": 56,
    "Category": 22,
    "Check": 22,
    "Confidence": 14,
    "Review": 14,
    "RFI": 10,
    "Found by": 22,
    "Verification": 14,
    "Proposed answer": 40,
    "Change": 12,
    "Clean-up for": 16,
}
EARLIER_COLUMNS = {
    "Now": 16,
    "Severity": 11,
    "Sheets": 16,
    "Title": 48,
    "Why": 40,
    "Quotes": 56,
    "Trades": 20,
}
SUPPRESSED_COLUMNS = {"ID": 14, "Title": 40, "By": 26, "Why": 48, "Quotes": 72, "Found by": 22, "Trades": 20}
CHALLENGE_COLUMNS = {"ID": 14, "Title": 40, "Verdict": 12, "Why": 56, "Its quotes": 48, "Looked at": 56}
CHANGE_COLUMNS = {"Version": 10, "ID": 14, "Title": 40, "What changed": 64, "RFI": 20, "By": 20, "When": 22}
MODEL_COLUMNS = {"Stage": 18, "Work": 44, "Model": 36, "Cost (USD)": 14}
COVERAGE_COLUMNS = {"Check": 24, "Subject": 44, "Status": 16, "Examined": 12, "Unit": 16, "Why not": 80}
PLACE_COLUMNS = {
    "Kind": 24,
    "Sheet": 14,
    "Where": 14,
    "What": 40,
    "Why": 64,
    "File": 24,
    "Page": 8,
    "Box": 26,
}
CHECKLIST_COLUMNS = {
    "Row": 36,
    "From": 12,
    "Outcome": 16,
    "Finding": 14,
    "Why": 48,
    "Quotes": 48,
    "Searched": 36,
    "What it asks": 64,
}
#: A spreadsheet shows only about 25 lines of a row.
MAX_QUOTES = 12


def write_workbook(report: Report, store: BlobStore, pdf: PdfPool, out: Path) -> None:
    # Imported here, so that a run that writes only JSON does not wait for it.
    from xlsxwriter import Workbook

    report = for_sending(report)
    rfis = {rfi.issue_id: rfi for rfi in report.rfis}
    opening = opening_of(report)
    bundles = {"": [*opening.gaps, *opening.findings], **opening.cleanup}
    findings = [
        (*_finding_row(finding, rfis.get(finding.issue_id)), consultant, *_touches(finding, report))
        for consultant, bundle in bundles.items()
        for finding in bundle
    ]
    state = wording.report_state(report)[0]

    def add(name: str, columns: dict[str, int], rows: Sequence[Row]) -> None:
        add_table(book, name, columns.items(), rows, f"&L{name}&R{state}")

    with out.open("wb") as file, Workbook(file, {"in_memory": True}) as book:
        add_summary(book, report, opening)
        add("Findings", FINDING_COLUMNS | ({"Addenda": 48} if report.addendum_items else {}), findings)
        if report.addendum_items:
            add("Addenda by trade", ADDENDA_COLUMNS, addenda_table(report))
        if earlier := list(_earlier_rows(report)):
            add("Previous issue", EARLIER_COLUMNS, earlier)
        if scope := scope_rows(report):
            add("Scope by trade", SCOPE_COLUMNS, scope)
        if report.checklist:
            add("Checklist", CHECKLIST_COLUMNS, list(_checklist_rows(report)))
        add("Coverage", COVERAGE_COLUMNS, list(_coverage_rows(report)))
        if report.unchecked_places:
            add("Places not checked", PLACE_COLUMNS, list(_place_rows(report)))
        if report.suppressed_issues:
            add("Suppressed", SUPPRESSED_COLUMNS, list(_suppressed_rows(report)))
        if challenges := list(_challenge_rows(report)):
            add("Challenges", CHALLENGE_COLUMNS, challenges)
        if report.amendments:
            add("Changes", CHANGE_COLUMNS, [_change_row(a) for a in report.amendments])
        if report.summary.models:
            add("Models", MODEL_COLUMNS, list(_model_rows(report.summary)))


def _quotes(finding: Finding) -> str:
    quotes = [
        f"{quote.sheet_name}: "
        + (wording.shown(quote) if quote.measured else quote.source_text or wording.NO_TEXT)
        + (f" [{verdict_in_words(verdict)}]" if finding.model or verdict.actual_text else "")
        for quote, verdict in with_verdicts(finding)
    ]
    if len(quotes) > MAX_QUOTES:
        quotes[MAX_QUOTES - 1 :] = [f"and {len(quotes) - MAX_QUOTES + 1} more"]
    return "\n".join(quotes)


def _touches(finding: Finding, report: Report) -> Row:
    """A set with no addenda has no such column."""
    return ["\n".join(touch.words for touch in finding.addenda)] if report.addendum_items else []


def _found_by(finding: Finding) -> str:
    if finding.check == BY_REVIEWER:
        return "A reviewer"
    return f"Model: {finding.model}" if finding.model else "Rule"


def _rfi_name(rfi: Rfi) -> str:
    return rfi.rfi_id if rfi.status == "issued" else f"{rfi.rfi_id} ({rfi.status})"


def _finding_row(finding: Finding, rfi: Rfi | None) -> Row:
    return (
        finding.issue_id,
        None if finding.category == "analysis_gap" else finding.exposure.capitalize(),
        finding.severity.capitalize(),
        trade_names(finding.trades),
        ", ".join(discipline.capitalize() for discipline in finding.disciplines) or "Not known",
        ", ".join(finding.sheets),
        finding.title,
        finding.exposure_reason,
        finding.description,
        finding.question,
        finding.location,
        _quotes(finding),
        worded(wording.CATEGORY_NAMES, finding.category),
        finding.check,
        finding.confidence.capitalize(),
        wording.REVIEW_STATES[finding.review_state],
        _rfi_name(rfi)
        if rfi
        else finding.earlier_rfi or ("None: open question" if finding.is_held_back else None),
        _found_by(finding),
        finding.verification.status.capitalize(),
        rfi.proposed_answer if rfi else None,
        finding.change and wording.CHANGES[finding.change],
    )


def _earlier_rows(report: Report) -> Iterator[Row]:
    def row(now: str, finding: Finding, why: str | None) -> Row:
        sheets, trades = ", ".join(finding.sheets), trade_names(finding.trades)
        return now, finding.severity.capitalize(), sheets, finding.title, why, _quotes(finding), trades

    yield from (row("Not rechecked", finding, finding.why_unchecked) for finding in report.unchecked_issues)
    yield from (row("Fixed", finding, None) for finding in report.fixed_issues)


def _suppressed_rows(report: Report) -> Iterator[Row]:
    ids = {fingerprint: finding.issue_id for fingerprint, finding in report.by_fingerprint().items()}
    for finding in report.suppressed_issues:
        record = finding.suppressed
        keeper = ids.get(record.merged_into or "")
        why = [f"{wording.suppression_reason(record)}.", record.comment, keeper and f"See {keeper}."]
        by, said = wording.suppressor(record), " ".join(filter(None, why))
        trades = trade_names(finding.trades)
        yield finding.issue_id, finding.title, by, said, _quotes(finding), _found_by(finding), trades


def _challenge_rows(report: Report) -> Iterator[Row]:
    for finding in report.all_findings:
        if tried := finding.challenge:
            quotes = "\n".join(f"{quote.sheet_name}: {quote.source_text}" for quote in tried.evidence)
            looks = "\n".join(look.what for look in tried.looked_at)
            yield finding.issue_id, finding.title, tried.verdict.capitalize(), tried.reason, quotes, looks


def _change_row(made: Amendment) -> Row:
    lines = [wording.outcome_in_words(made), *map(wording.change_in_words, made.changes)]
    rfi = made.rfi_status and f"{made.rfi_id} {made.rfi_status}"
    when = f"{made.decided_at:%Y-%m-%d %H:%M %Z}"
    return made.version, made.issue_id, made.title, "\n".join(lines), rfi, made.analyst, when


def _model_rows(summary: Summary) -> Iterator[Row]:
    for stage, cost in summary.cost_by_stage.items():
        work = worded(wording.CHECK_NAMES, stage)
        yield stage, work, summary.models.get(stage), wording.dollars(cost) if cost is None else cost


def _checklist_rows(report: Report) -> Iterator[Row]:
    for line in checklist_lines(report):
        outcome = line.outcome
        yield (
            outcome.row.name,
            "Built in" if outcome.built_in else "Your own",
            line.label,
            ", ".join(finding.issue_id for finding in line.findings),
            outcome.reason,
            "\n".join(f"{quote.sheet_name}: {quote.source_text}" for quote in outcome.evidence[:MAX_QUOTES]),
            ", ".join(outcome.searched),
            outcome.row.asks,
        )


def _place_rows(report: Report) -> Iterator[Row]:
    sizes = sheet_sizes(report)
    for place in report.unchecked_places:
        box = place.box and ", ".join(f"{edge:.0f}" for edge in place.box)
        kind, where = KINDS[place.kind][0], where_on_sheet(place, sizes)
        yield kind, place.sheet_name, where, place.what, place.why, place.file, place.page, box


def _coverage_rows(report: Report) -> Iterator[Row]:
    for entry in report.coverage:
        count = (None, None) if entry.status == "not_run" else (entry.examined, entry.unit)
        name, status = worded(wording.CHECK_NAMES, entry.check), wording.COVERAGE_STATUSES[entry.status]
        saw = entry.saw and f"Saw {entry.saw.rstrip('.')}."
        yield entry.check, name, status, *count, "\n".join(filter(None, (saw, entry.reason))) or None
    for sheet in report.sheet_index:
        if sheet.unread or sheet.is_unread:
            reasons = Counter(part.reason for part in sheet.unread)
            why = "\n".join(reason + (f" ×{count}" if count > 1 else "") for reason, count in reasons.items())
            status = "Not read" if sheet.text_source == "none" else "Partly read"
            yield "Unread sheet", sheet_name(sheet.number, sheet.file, sheet.page), status, None, None, why
    label, meaning = wording.report_state(report)
    yield "Note", "This report", label, None, None, meaning
    for note in report.summary.notes:
        yield "Note", "The whole set", None, None, None, note
