"""A report narrowed to one trade."""

from collections import Counter
from collections.abc import Iterable

from pipeline.model.finding import Finding
from pipeline.model.report import Report
from pipeline.report.publish import recounted

_LISTS = ("validated_issues", "suppressed_issues", "fixed_issues", "unchecked_issues")


def concerns(finding: Finding, trade: str) -> bool:
    """Without a trade, everything does. So does a gap, which may hide any trade's conflict."""
    return not trade or finding.category == "analysis_gap" or trade in finding.trades


def trade_counts(findings: Iterable[Finding]) -> dict[str, int]:
    """In the order of the divisions. Gaps do not count."""
    counts = Counter(trade for f in findings if f.category != "analysis_gap" for trade in f.trades)
    return dict(sorted(counts.items()))


def trades_by_id(report: Report) -> dict[str, tuple[str, ...]]:
    return {finding.issue_id: finding.trades for finding in report.all_findings}


def rfi_trades(report: Report) -> dict[str, list[str]]:
    """By `rfi_id`. A clean-up list has those of all its lines."""
    trades = trades_by_id(report)
    return {
        number: sorted({trade for line in lines for trade in trades.get(line.issue_id, ())})
        for number, lines in report.rfis_by_number().items()
    }


def for_trade(report: Report, trade: str) -> Report:
    """Its findings, with their RFIs and amendments, and its scope. Coverage and sheets stay whole."""
    if not trade:
        return report
    fields: dict[str, object] = {
        name: tuple(finding for finding in getattr(report, name) if concerns(finding, trade))
        for name in _LISTS
    }
    others = {finding.issue_id for finding in report.all_findings if not concerns(finding, trade)}
    fields["scope_notes"] = tuple(note for note in report.scope_notes if note.trade == trade)
    fields["addendum_items"] = tuple(item for item in report.addendum_items if item.trade == trade)
    fields["rfis"] = tuple(rfi for rfi in report.rfis if rfi.issue_id not in others)
    fields["amendments"] = tuple(made for made in report.amendments if made.issue_id not in others)
    return recounted(report.model_copy(update=fields))
