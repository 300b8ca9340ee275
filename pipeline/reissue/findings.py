"""A report against the previous issue's: which findings are new, still open or fixed."""

from pipeline.model.drawing_set import DrawingSet
from pipeline.model.finding import (
    DISPROVED,
    NOT_REISSUED,
    AnyFinding,
    Finding,
    SuppressedFinding,
    Suppression,
    issue_ids,
)
from pipeline.model.identity import (
    fingerprints,
    group_findings,
    same_cause,
)
from pipeline.model.report import Reissue, Report, UncheckedFinding
from pipeline.model.sheet_number import folded
from pipeline.policy.gate import refuted
from pipeline.reissue.absence import may_be_on_an_absent_sheet
from pipeline.reissue.decisions import last_rfi_number, rejections
from pipeline.reissue.matching import same_fault, with_earlier_fingerprints
from pipeline.reissue.outcomes import IssuePair, ReissueOutcome
from pipeline.reissue.sheets import in_force, pair_sheets
from pipeline.report.publish import recounted, worst_first

REFUTED = "It was found again, but its quotes could not be confirmed."
ANSWERED_NOW = "It was found again, but the challenger holds that the set answers it."
ONLY_REVISED = "This issue leaves out sheets of the one before, and one of them may answer this."


def compare(report: Report, previous: Report, drawings: DrawingSet) -> Report:
    """The machine's report, with `change`, `fixed_issues`, `unchecked_issues` and `reissue` set.

    `drawings` is this issue as read.
    """
    earlier = (*previous.validated_issues, *previous.unchecked_issues)
    report = with_earlier_fingerprints(report, (*earlier, *rejections(previous)))
    reissue = _reissue(report, previous)
    issues = IssuePair(report, previous, reissue, drawings)
    found = report.all_findings
    matches = group_findings(found, (*earlier, *rejections(previous)), same_fault)
    kept = [_marked(finding, matches[finding], previous) for finding in report.validated_issues]
    suppressed = [_marked(finding, matches[finding], previous) for finding in report.suppressed_issues]
    unconfirmed = refuted(report)
    again = {old for finding in found if finding not in unconfirmed for old in matches[finding]}
    doubted = {
        old: ANSWERED_NOW if finding.suppressed.reason == DISPROVED else REFUTED
        for finding in unconfirmed
        for old in matches[finding]
    }
    fixed, unchecked, ids = [], [], issue_ids(after=found)
    for old in earlier:
        if old in again or old.category == "analysis_gap":
            continue
        outcome = ReissueOutcome(why_unchecked=doubted[old]) if old in doubted else issues.outcome_of(old)
        fields = dict((outcome.carried or old).plain()) | {
            "change": None,
            # It speaks of the earlier issue's pages.
            "challenge": None,
            "earlier_rfi": _rfi_of(old, previous),
        }
        if outcome.carried:
            fields |= {"issue_id": next(ids), "change": "still_open"}
            kept.append(Finding.model_validate(fields | {"review_state": "unreviewed"}))
        elif outcome.why_unchecked:
            fields |= {"why_unchecked": outcome.why_unchecked, "on_sheets": issues.sheets_of(old)}
            fields |= {"skipped_then": issues.skipped_then(old)}
            unchecked.append(UncheckedFinding.model_validate(fields))
        else:
            fixed.append(Finding.model_validate(fields))
    unproven = [finding for finding in kept if _unproven(finding, reissue)]
    why = Suppression(by="brain", reason=NOT_REISSUED, comment=ONLY_REVISED)
    compared = report.model_copy(
        update={
            "validated_issues": worst_first((f for f in kept if f not in unproven), report),
            "suppressed_issues": (*suppressed, *(finding.suppress(why) for finding in unproven)),
            "fixed_issues": tuple(fixed),
            "unchecked_issues": tuple(unchecked),
            "reissue": reissue,
        }
    )
    return recounted(compared)


def _reissue(report: Report, previous: Report) -> Reissue:
    pairs = pair_sheets(previous.sheet_index, report.sheet_index)
    here = {folded(sheet.number or "") for sheet in in_force(report.sheet_index)}
    before = previous.reissue.left_out if previous.reissue else ()
    numbers = dict.fromkeys((*(sheet.number for sheet in pairs.absent if sheet.number), *before))
    left_out = tuple(number for number in numbers if folded(number) not in here)
    partial = len(left_out) > len(in_force(report.sheet_index))
    found = fingerprints(*report.all_findings)
    return Reissue(
        **dict(pairs),
        previous_name=previous.project_input.name,
        partial=partial,
        left_out=left_out if partial else (),
        rejected=tuple(old for old in rejections(previous) if found.isdisjoint(fingerprints(old))),
        last_rfi_number=last_rfi_number(previous),
    )


def _marked(finding: AnyFinding, matches: list[Finding], previous: Report) -> AnyFinding:
    """It takes on the other fingerprints of its matches, by which precedents and the RFI log know it."""
    asked = (old for old in matches if not isinstance(old, SuppressedFinding))
    others = {old.fingerprint for old in matches if not same_cause(old, finding)}
    marks = {
        "change": "still_open" if matches else "new",
        "earlier_rfi": next(filter(None, (_rfi_of(old, previous) for old in asked)), None),
        "merged_fingerprints": tuple(sorted({*finding.merged_fingerprints, *others})),
    }
    return finding.model_copy(update=marks)


def _rfi_of(old: Finding, previous: Report) -> str | None:
    if isinstance(old, UncheckedFinding):  # Its id is of an issue before the previous one.
        return old.earlier_rfi
    own = (rfi for rfi in previous.rfis if rfi.status != "withdrawn" and rfi.issue_id == old.issue_id)
    return next((rfi.rfi_id for rfi in own), old.earlier_rfi)


def _unproven(finding: Finding, reissue: Reissue) -> bool:
    return finding.change == "new" and may_be_on_an_absent_sheet(finding, reissue)
