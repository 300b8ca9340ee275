"""A report without what reviewers wrote for each other. The stored report keeps all of it."""

from pipeline.model.finding import SHEET_CORRECTED, AnyFinding, SuppressedFinding
from pipeline.model.report import Report
from pipeline.model.rfi import Amendment, Rfi
from pipeline.report.publish import recounted

#: Version 0.1.0 put a reviewer's answer in an RFI's background, after these words.
CLARIFIED = "Clarified in review: "
#: Starts the last line of an RFI that follows another up, which is all that came after the answer.
FOLLOW_UP = "Only the places that are new since"


def without_comments(report: Report) -> Report:
    """For readers who may not moderate. Every field stays, with comments and clarifications empty."""
    lists = ("validated_issues", "suppressed_issues", "fixed_issues", "unchecked_issues")
    fields: dict[str, object] = {name: tuple(map(uncommented, getattr(report, name))) for name in lists}
    fields["rfis"] = tuple(
        rfi.model_copy(update={"background": unclarified(rfi.background, rfi.background)})
        for rfi in report.rfis
    )
    fields["amendments"] = tuple(map(uncommented_amendment, report.amendments))
    if report.reissue:
        rejected = tuple(map(uncommented, report.reissue.rejected))
        fields["reissue"] = report.reissue.model_copy(update={"rejected": rejected})
    return report.model_copy(update=fields)


def for_sending(report: Report) -> Report:
    """For files that leave the firm: without comments, and without the findings that a reviewer dropped."""
    report = without_comments(report)
    dropped = _dropped_in_review(report)
    fields = {
        "suppressed_issues": tuple(f for f in report.suppressed_issues if f.issue_id not in dropped),
        "rfis": tuple(_number_only(rfi) if rfi.status == "withdrawn" else rfi for rfi in report.rfis),
        "amendments": tuple(
            _withdrawal(made) if made.issue_id in dropped else made
            for made in report.amendments
            if made.issue_id not in dropped or made.rfi_status == "withdrawn"
        ),
        "brain_decisions": tuple(
            made
            for made in report.brain_decisions
            if {made.fingerprint, made.other}.isdisjoint(dropped.values())
        ),
        "reissue": report.reissue and report.reissue.model_copy(update={"rejected": ()}),
    }
    return recounted(report.model_copy(update=fields))


def unclarified(background: str, drafted: str) -> str:
    """An RFI's background without the answer that it was `drafted` with. What a person has added stays."""
    if not (answer := drafted.partition(f"\n\n{CLARIFIED}")[2]):
        return background
    private = {line.strip() for line in answer.splitlines() if not line.startswith(FOLLOW_UP)} - {""}
    before, _, after = background.partition(CLARIFIED)
    kept = [line for line in after.splitlines()[1:] if line.strip() not in private]
    return "\n\n".join(filter(None, (before.strip(), "\n".join(kept).strip())))


def uncommented(finding: AnyFinding) -> AnyFinding:
    fields: dict[str, object] = {"clarification": None}
    # The other suppressions' comments are the machine's own explanations.
    if (
        isinstance(finding, SuppressedFinding)
        and (record := finding.suppressed).by == "reviewer"
        and record.reason != SHEET_CORRECTED
    ):
        fields["suppressed"] = record.model_copy(update={"comment": ""})
    return finding.model_copy(update=fields)


def uncommented_amendment(made: Amendment) -> Amendment:
    changes = tuple(change for change in made.changes if change.field != "clarification")
    return made.model_copy(update={"comment": "", "changes": changes})


def _dropped_in_review(report: Report) -> dict[str, str]:
    """Fingerprints by `issue_id`. A duplicate would repeat the finding that it was merged into."""
    suppressed = report.suppressed_issues
    own = [f for f in suppressed if f.suppressed.by == "reviewer" or f.review_state == "rejected"]
    fingerprints = {finding.fingerprint for finding in own}
    duplicates = [finding for finding in suppressed if finding.suppressed.merged_into in fingerprints]
    return {finding.issue_id: finding.fingerprint for finding in (*own, *duplicates)}


def _number_only(rfi: Rfi) -> Rfi:
    """It may have been sent, so its reader must still learn that it is withdrawn."""
    words = {"subject": "", "background": "", "question": "", "proposed_answer": None}
    lists = dict.fromkeys(("references", "specification", "evidence", "addenda"), ())
    return rfi.model_copy(update={**words, **lists})


def _withdrawal(made: Amendment) -> Amendment:
    words = {"title": f"{made.rfi_id}", "reason_code": "", "changes": ()}
    return made.model_copy(update={**words, "issue_id": None})
