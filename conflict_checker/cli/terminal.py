"""What `check` shows at the end: a table on standard output."""

import io
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from pipeline.model.errors import printable
from pipeline.model.finding import DISPROVED, SEVERITIES, Finding
from pipeline.model.phrases import counted, size_of_set
from pipeline.model.report import Report
from pipeline.report.rfi_count import rfi_count
from pipeline.report.unchecked import places_in_brief

#: Findings in the closing table, which should fit a terminal. The report has them all.
TABLE_ROWS = 15
#: Sheets named in one row.
ROW_SHEETS = 3
STYLES = {"gap": "magenta", "critical": "bold red", "high": "red", "medium": "yellow", "low": ""}


def print_summary(report: Report, written: Path) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A sheet's title must not fail a finished check in a terminal that lacks one of its letters.
        sys.stdout.reconfigure(errors="replace")
    console = Console()
    if report.validated_issues:
        console.print(_table(report.validated_issues))
    for line in (*_outcome(report), *report.summary.notes, f"Report: {written}"):
        console.print(_plain(line), soft_wrap=True)


def _table(findings: Sequence[Finding]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    table.add_column("Id", no_wrap=True)
    table.add_column("Severity", no_wrap=True)
    table.add_column("Sheets", max_width=24, overflow="fold")
    table.add_column("Finding", overflow="fold")
    for finding in findings[:TABLE_ROWS]:
        level = "gap" if finding.category == "analysis_gap" else finding.severity
        more = len(finding.sheets) - ROW_SHEETS
        sheets = ", ".join(finding.sheets[:ROW_SHEETS]) + (f" +{more}" if more > 0 else "")
        title = _plain(f"New: {finding.title}" if finding.change == "new" else finding.title)
        table.add_row(finding.issue_id, Text(level, STYLES[level]), _plain(sheets), title)
    if len(findings) > TABLE_ROWS:
        table.add_row("", "", "", f"and {len(findings) - TABLE_ROWS} more in the report")
    table.add_row()
    return table


def _outcome(report: Report) -> Iterator[str]:
    counts, review = report.summary.counts, report.summary.review
    levels = ", ".join(f"{counts[level]} {level}" for level in SEVERITIES if counts[level])
    found = counted(counts["findings"], "finding") + (f" ({levels})" if levels else "")
    gaps = f", {counted(counts['gaps'], 'gap')} in what could be checked" if counts["gaps"] else ""
    yield f"{size_of_set(counts)}, {found}{gaps}."
    if disproved := sum(finding.suppression_reason == DISPROVED for finding in report.suppressed_issues):
        yield f"The challenger disproved {counted(disproved, 'more finding')}. The report says why."
    yield from _since_previous(report)
    if report.letters:
        close = sum(any(touch.is_close for touch in f.addenda) for f in report.validated_issues)
        answer = f", which may answer {counted(close, 'finding')}" if close else ""
        yield f"Addenda: {counted(len(report.addendum_items), 'item')}{answer}."
    for status, words in (("partial", "Checked in part"), ("not_run", "Not checked")):
        if checks := [entry.check for entry in report.coverage if entry.status == status]:
            yield f"{words}: {', '.join(checks)}. The report's coverage says why."
    if places := places_in_brief(report.unchecked_places):
        yield f"Places not checked: {places}. The report says where."
    if costs := list(report.summary.cost_by_stage.values()):
        cost = "not known" if None in costs else f"${sum(filter(None, costs)):.4f}"
        yield f"Cost of model calls: {cost}."
    if review.state == "preliminary":
        waiting = f"{counted(review.required, 'finding')} must be decided"
        yield f"Preliminary: no RFIs before review ({waiting}). Use `conflict-checker up`, or --no-review."
    else:
        earlier = rfi_count(report).earlier
        standing = f" {counted(earlier, 'earlier RFI')} still open." if earlier else ""
        yield f"{counted(counts['rfis'], 'RFI')} drafted, marked unreviewed.{standing}"
        if held_back := report.held_back():
            yield f"Not drafted: {counted(len(held_back), 'finding')} with an open question."


def _since_previous(report: Report) -> Iterator[str]:
    if not (reissue := report.reissue):
        return
    changes = Counter(f.change for f in report.validated_issues if f.category != "analysis_gap")
    rejected = sum(finding.review_state == "rejected" for finding in report.suppressed_issues)
    parts = [
        f"{changes['new']} new",
        f"{changes['still_open']} still open",
        f"{len(report.fixed_issues)} fixed",
    ]
    rarer = ((len(report.unchecked_issues), "not checked again"), (rejected, "rejected before"))
    parts += [f"{number} {words}" for number, words in rarer if number]
    sheets = (f"{len(getattr(reissue, name))} {name}" for name in ("changed", "same", "added", "absent"))
    yield f"Since the previous issue: {', '.join(parts)}. Sheets: {', '.join(sheets)}."
    if reissue.absent and not (reissue.changed or reissue.same or reissue.partial):
        yield "The two issues have no sheet in common. Is --previous of this project?"
    if reissue.partial:
        yield (
            "Most sheets are absent, so these were checked only against each other. "
            "To check them against the rest, give the whole set and name them with --revised."
        )


def _plain(text: str) -> Text:
    """Drawing text and file names are never markup or escape sequences."""
    return Text(printable(text))
