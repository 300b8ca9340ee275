"""The addenda's items, as the report, the workbook and the app list them."""

from collections import defaultdict
from typing import NamedTuple

from pipeline.model.addenda import AddendumItem
from pipeline.model.report import Report
from pipeline.model.trades import trade_name

ADDENDA_COLUMNS = {
    "Trade": 26,
    "Item": 26,
    "Belongs to": 24,
    "Reissued": 14,
    "Under": 28,
    "It says": 80,
    "May answer": 14,
    "File": 24,
    "Page": 8,
}


class ItemRow(NamedTuple):
    item: AddendumItem
    #: Those of its sheets and sections that changed or were added since the previous issue.
    reissued: list[str]
    #: The ids of the findings that it may answer.
    findings: list[str]


def item_rows(report: Report) -> list[ItemRow]:
    """By trade, and then in the letters' order."""
    reissue = report.reissue
    new = {page.ref for page in (*(p.new for p in reissue.changed), *reissue.added)} if reissue else set()
    answers = defaultdict(list)
    for finding in report.validated_issues:
        for touch in (touch for touch in finding.addenda if touch.is_close):
            answers[touch.file, touch.page, touch.box].append(finding.issue_id)
    return [
        ItemRow(
            item,
            list(dict.fromkeys(link.number for link in item.links if not new.isdisjoint(link.refs))),
            answers[item.places[0].file, item.places[0].page, item.places[0].box],
        )
        for item in sorted(report.addendum_items, key=lambda item: item.trade)
    ]


def addenda_table(report: Report) -> list[tuple[str | int, ...]]:
    return [
        (
            trade_name(item.trade),
            item.name,
            "\n".join(link.words for link in item.links) or "No sheet or section",
            ", ".join(reissued),
            "\n".join(item.headings),
            item.text,
            ", ".join(findings),
            item.places[0].file,
            item.places[0].page,
        )
        for item, reissued, findings in item_rows(report)
    ]
