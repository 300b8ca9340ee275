"""Laying a new pass of the checks, made after a sheet was corrected, over the pass before."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pipeline.model.analysis import Analysis
from pipeline.model.finding import (
    ANSWERED,
    BY_REVIEWER,
    DISPROVED,
    SHEET_CORRECTED,
    AnyFinding,
    Finding,
    SuppressedFinding,
    Suppression,
    issue_ids,
)
from pipeline.model.identity import (
    Sameness,
    pair_findings,
    same_cause,
    same_evidence,
    same_quotes,
)
from pipeline.model.phrases import sheet_name
from pipeline.model.report import Report, SheetEntry

#: Ways to know a finding again, surest first. A fingerprint can hold the number that was corrected.
_SAME: tuple[Sameness, ...] = (
    lambda old, new: old.fingerprint == new.fingerprint,
    same_cause,
    lambda old, new: old.check == new.check and bool(old.evidence) and same_quotes(old, new),
)


@dataclass(frozen=True)
class Recheck:
    #: The new pass under the earlier ids, with what it no longer finds among the suppressed.
    analysis: Analysis
    added: frozenset[str]
    #: The ids of findings that say something else than they did.
    changed: frozenset[str]


def recheck(earlier: Report, analysis: Analysis, why: str) -> Recheck:
    """`why` says in words what was corrected."""
    report, before = analysis.report, _decidable(earlier)
    fresh = issue_ids(after=earlier.all_findings)
    found = _decidable(report)
    open_first = sorted(before, key=lambda old: old.suppression_reason == SHEET_CORRECTED)
    pairs = pair_findings(found, open_first, *_SAME)
    findings, added, changed = [], set(), set()
    for place, new in enumerate(found):
        old = pairs.get(place)
        issue_id = old.issue_id if old else next(fresh)
        if old is None:
            added.add(issue_id)
        elif _differs(old, new):
            changed.add(issue_id)
        elif old.suppression_reason == ANSWERED:
            new = renamed(old, earlier.sheet_index, report.sheet_index)
        findings.append(new.model_copy(update={"issue_id": issue_id}))
    again = {old.issue_id for old in pairs.values()}
    findings += [_not_found_again(old, earlier, report, why) for old in before if old.issue_id not in again]
    duplicates = _merged(report)
    pairs = pair_findings(duplicates, _merged(earlier), lambda a, b: same_cause(a, b) and same_evidence(a, b))
    findings += [
        new.model_copy(update={"issue_id": pairs[place].issue_id if place in pairs else next(fresh)})
        for place, new in enumerate(duplicates)
    ]
    laid = analysis.model_copy(update={"report": report.with_findings(findings)})
    return Recheck(laid, frozenset(added), frozenset(changed))


def renamed(finding: AnyFinding, before: Sequence[SheetEntry], now: Sequence[SheetEntry]) -> AnyFinding:
    """With the pages that it quotes under their present numbers. Its words stay."""
    was, numbers = ({(e.file, e.page): e.number for e in index} for index in (before, now))
    pages = [(quote.file, quote.page) for quote in finding.evidence]
    names = [(sheet_name(was.get(p), *p), sheet_name(numbers.get(p), *p)) for p in pages]
    sheets = (new for name in finding.sheets for new in [new for old, new in names if old == name] or [name])
    evidence = (
        quote if was.get(page) == numbers.get(page) else quote.model_copy(update={"sheet": numbers.get(page)})
        for quote, page in zip(finding.evidence, pages, strict=True)
    )
    return finding.model_copy(update={"sheets": tuple(dict.fromkeys(sheets)), "evidence": tuple(evidence)})


def added_finding_now(finding: Finding, earlier: Report, report: Report, why: str) -> Finding:
    """One that a reviewer added is closed for as long as it quotes a superseded page."""
    if _on_a_superseded_page(finding, report):
        return _not_found_again(finding, earlier, report, why)
    return renamed(finding.plain(), earlier.sheet_index, report.sheet_index)


def _differs(old: Finding, new: Finding) -> bool:
    # A hash can hold a sheet's number, so the quotes must have changed too.
    other_facts = not same_evidence(old, new) and not same_quotes(old, new)
    return other_facts or _is_refuted(old) != _is_refuted(new)


def _is_refuted(finding: Finding) -> bool:
    return finding.verification.status == "refuted" or finding.suppression_reason == DISPROVED


def _not_found_again(old: Finding, earlier: Report, report: Report, why: str) -> Finding:
    if old.suppression_reason == SHEET_CORRECTED:
        return old
    if not _came_from_the_misread(old, earlier, report):
        return renamed(old, earlier.sheet_index, report.sheet_index)
    return old.suppress(Suppression(by="reviewer", reason=SHEET_CORRECTED, comment=why))


def _came_from_the_misread(old: Finding, earlier: Report, report: Report) -> bool:
    """A check that failed proves nothing. Nor does a model's silence about sheets that nobody corrected."""
    if _on_a_superseded_page(old, report):
        return True
    if old.check == BY_REVIEWER:
        return False
    if old.category == "analysis_gap":
        return True
    pages = {(quote.file, quote.page) for quote in old.evidence}
    failed = {gap.check for gap in report.validated_issues if gap.category == "analysis_gap"}
    if old.model is None:
        return old.check not in failed
    corrected = _identities(earlier.sheet_index) ^ _identities(report.sheet_index)
    touched = any((file, page) in pages or number in old.sheets for file, page, number, _ in corrected)
    return touched and not any(check.startswith("agent.") for check in failed)


def _on_a_superseded_page(finding: Finding, report: Report) -> bool:
    superseded = {(entry.file, entry.page) for entry in report.sheet_index if entry.superseded}
    return any((quote.file, quote.page) in superseded for quote in finding.evidence)


def _identities(index: Iterable[SheetEntry]) -> set[tuple[str, int, str | None, str | None]]:
    return {(entry.file, entry.page, entry.number, entry.title) for entry in index}


def _merged(report: Report) -> list[SuppressedFinding]:
    return [finding for finding in report.suppressed_issues if finding.suppressed.by == "brain"]


def _decidable(report: Report) -> list[Finding]:
    """Those that have a review item."""
    return [*report.validated_issues, *(f for f in report.suppressed_issues if f.suppressed.by != "brain")]
