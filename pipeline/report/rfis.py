"""Drafts the requests for information: one a kept finding, and one list of clean-up a consultant."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from pipeline.checks.cleanup import consultant_of, is_cleanup
from pipeline.model import cautions
from pipeline.model.evidence import as_on_the_sheets
from pipeline.model.finding import Finding
from pipeline.model.phrases import sheet_name
from pipeline.model.report import SheetEntry
from pipeline.model.rfi import Rfi
from pipeline.report.corrections import caveats
from pipeline.report.rfi_sections import sections_of

DEFAULT_QUESTION = "Please confirm what is intended, and reissue the affected sheets."
_SEARCHED = re.compile(rf" {cautions.SEARCHED}.*?\.(?= |$)(?! \d)")
#: Not that of "N.I.C." or "etc.", nor an ellipsis.
_FULL_STOP = re.compile(r"(?<=[^.])(?<!\.[A-Za-z])(?<!\betc)\.$")


def draft_rfis(findings: Iterable[Finding], sheets: Sequence[SheetEntry]) -> tuple[Rfi, ...]:
    """Numbered in the order of `issue_id`, with the lists last. A lone slip needs no list."""
    kept = [f for f in findings if f.category != "analysis_gap" and f.review_state != "rejected"]
    kept = [finding for finding in kept if not finding.is_held_back]
    kept.sort(key=lambda finding: (len(finding.issue_id), finding.issue_id))
    slips = Counter(consultant_of(finding) for finding in kept if is_cleanup(finding))
    alone: list[Finding] = []
    lists: dict[str, list[Finding]] = {}
    for finding in kept:
        if is_cleanup(finding) and slips[consultant := consultant_of(finding)] > 1:
            lists.setdefault(consultant, []).append(finding)
        else:
            alone.append(finding)
    return (
        *(draft_rfi(number, finding, sheets) for number, finding in enumerate(alone, 1)),
        *(
            draft_rfi(number, finding, sheets).model_copy(update={"kind": "cleanup"})
            for number, listed in enumerate(lists.values(), len(alone) + 1)
            for finding in listed
        ),
    )


def subject_line(title: str) -> str:
    """A model or a reviewer may write a title as a sentence."""
    return _FULL_STOP.sub("", title)


def background_of(finding: Finding, account: str) -> str:
    """The account, and what must follow it whoever words it."""
    account = _SEARCHED.sub("", account).replace(f"{cautions.OWN_ROW} ", "")
    if finding.review_state in ("confirmed", "clarified"):
        # The person who decided it has compared it.
        account = account.replace(f" {cautions.MISREAD}", "").replace(f" {cautions.UNQUOTED}", "")
    return "\n\n".join([account, *caveats(finding)])


def draft_rfi(number: int, finding: Finding, sheets: Sequence[SheetEntry]) -> Rfi:
    return Rfi.model_validate(
        {
            "rfi_id": f"RFI-{number:03}",
            "issue_id": finding.issue_id,
            "subject": subject_line(finding.title),
            "references": _references(finding, sheets),
            "specification": sections_of(finding, sheets),
            "background": background_of(finding, finding.description),
            "evidence": as_on_the_sheets(finding),
            "question": finding.question or DEFAULT_QUESTION,
            "discipline": consultant_of(finding)
            if is_cleanup(finding)
            else next(iter(finding.disciplines), None),
            "priority": finding.severity,
            "review_state": finding.review_state,
            "addenda": finding.addenda,
        }
    )


def _references(finding: Finding, sheets: Sequence[SheetEntry]) -> tuple[str, ...]:
    """Each sheet with its title and revision. Of two sheets with one number, those that are quoted."""
    quoted = {(quote.file, quote.page) for quote in finding.evidence}
    references: list[str] = []
    for name in finding.sheets:
        named = [sheet for sheet in sheets if sheet_name(sheet.number, sheet.file, sheet.page) == name]
        meant = [sheet for sheet in named if (sheet.file, sheet.page) in quoted] or named
        references += [_reference(name, sheet) for sheet in meant] or [name]
    references += [touch.item for touch in finding.addenda if touch.is_close]
    return tuple(dict.fromkeys(references))


def _reference(name: str, sheet: SheetEntry) -> str:
    titled = f"{name} – {sheet.title}" if sheet.title else name
    if not sheet.revision:
        return titled
    # One that has no mark goes by its name, such as "Issue for Permit".
    return (
        f"{titled} ({sheet.revision})" if " " in sheet.revision else f"{titled} (revision {sheet.revision})"
    )
