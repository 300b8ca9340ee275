"""What people read in place of each code, the same in the report and on the web pages."""

from pipeline.checks.catalogue import CHECKS
from pipeline.model.finding import ANSWERED, DISPROVED, NOT_REISSUED, SHEET_CORRECTED, Evidence, Suppression
from pipeline.model.phrases import counted
from pipeline.model.report import Report
from pipeline.model.rfi import Amendment, Change

CATEGORY_NAMES: dict[str, str] = {
    "missing_element": "Missing element",
    "ada": "Accessibility (ADA)",
    "tas_tdlr": "Texas accessibility (TAS)",
    "egress": "Egress",
    "fire_separation": "Fire separation",
    "occupancy": "Occupancy",
    "spatial_clash": "Spatial clash",
    "clearance_conflict": "Clearance",
    "penetration_conflict": "Penetration",
    "elevation_disagreement": "Elevations disagree",
    "dimension_disagreement": "Dimensions disagree",
    "schedule_disagreement": "Schedule disagrees",
    "note_or_spec_contradiction": "Notes or specification disagree",
    "broken_reference": "Broken reference",
    "sheet_index": "Sheet index",
    "detail_gap": "Incomplete information",
    "analysis_gap": "Could not be checked",
}

CHECK_NAMES: dict[str, str] = {
    "read.sheets": "Reading the sheets",
    "read.plans": "Aligning the plans",
    **{check.id: check.name for check in CHECKS},
    "agent.extract": "Reading pictures with a model",
    "agent.index": "Index and jurisdiction gaps",
    "agent.link": "Linking by meaning",
    "agent.conflict": "Conflicts that take judgement",
    "agent.specialist": "Code, constructability and completeness specialists",
    "agent.verify": "A second look at models' quotes",
    "agent.challenge": "Attempts to disprove findings",
    "agent.brain": "Merging and ranking by consequence",
    "agent.rfi": "Wording of RFIs",
    "reviewer": "Added by a reviewer",
}

COVERAGE_STATUSES: dict[str, str] = {"ran": "Checked", "partial": "Partly checked", "not_run": "Not checked"}

#: A decision on a reader's word that a finding is missing. Confirming agrees with the reader.
MISS_STATES: dict[str, str] = {"confirmed": "Recorded as a miss", "rejected": "Not a miss"}

#: Why an item is in the review queue. For `severity_high`, pages name the finding's own severity.
QUEUE_REASONS: dict[str, str] = {
    "confidence_low": "Low confidence",
    "sensitive_category": "Sensitive category",
    "audit_sample": "Audit sample",
    "refuted": "Refuted by the verifier",
    "added_by_reviewer": "Added by a reviewer",
    "evidence_changed": "Its evidence changed after it was decided",
}

QUEUE_KINDS: dict[str, str] = {
    "finding": "Finding",
    "audit_finding": "Audit: lesser finding",
    "clean_cluster": "Audit: found to agree",
    "clean_scope": "Audit: nothing found",
}

REASON_CODES: dict[str, str] = {
    "wrong_cluster_link": "These are different things",
    "same_value_different_representation": "Same value, written differently",
    "not_a_contradiction": "Not a contradiction",
    "missing_evidence": "The evidence does not show it",
    "extraction_misread": "The sheet was misread",
    "code_path_not_applicable": "That code provision does not apply",
    "duplicate": "Duplicate of another finding",
    "severity_too_high": "Severity too high",
    "severity_too_low": "Severity too low",
    "other": "Other",
}

REVIEW_STATES: dict[str, str] = {
    "unreviewed": "Unreviewed",
    "confirmed": "Confirmed",
    "unsure": "Reviewer unsure",
    "clarified": "Clarified",
    "rejected": "Rejected",
}

CHANGES: dict[str, str] = {"new": "New", "still_open": "Still open"}

#: A label and its meaning, for each state of a whole report.
REPORT_STATES: dict[str, tuple[str, str]] = {
    "preliminary": ("Preliminary", "The review is not final, so no RFIs have been drafted."),
    "unreviewed": ("Unreviewed", "No person has checked these findings. Read each RFI before you send it."),
    "reviewed": ("Reviewed", "A moderator has finalized this report. Each finding shows its own decision."),
}

VERIFIED = "Verified by analyst"

#: What a decision after publication came to.
OUTCOMES: dict[str, str] = {
    "confirmed": "Confirmed",
    "corrected": "Corrected",
    "rejected": "Rejected",
    "restored": "Restored",
    "added": "Added by a reviewer",
    "clarified": "Clarified",
    "unsure": "Marked unsure",
    "missed": "Confirmed as missed by the check",
    "not_missed": "No longer held to be a miss",
    "sheet_corrected": "Sheet corrected, and the checks run again",
    "found": "Found after a sheet was corrected",
    "closed": "No longer found after a sheet was corrected",
    "rechecked": "Changed after a sheet was corrected",
}

VERIFICATION_STATUSES: dict[str, str] = {
    "confirmed": "Every quote was found again on its sheet",
    "mixed": "Only some quotes were found again on their sheets",
    "refuted": "The sheets do not say what was quoted",
    "unverified": "The quotes were not looked up again",
}

QUOTE_VERDICTS: dict[str, str] = {
    "confirmed": "Confirmed",
    "corrected": "Corrected",
    "not_found": "Not found",
    "unchecked": "Not verified",
}

CHALLENGE_VERDICTS: dict[str, str] = {
    "stands": "It stood up to the challenger",
    "doubtful": "The challenger doubts it",
    "disproved": "The challenger holds it disproved",
}

SUPPRESSORS: dict[str, str] = {
    "verifier": "Dropped when its quotes were looked up",
    "brain": "Dropped when findings were merged",
    "reviewer": "Rejected in review",
}

#: Stands for the quote where a reviewer has boxed only linework.
NO_TEXT = "an area with no text"

TEXT_SOURCES: dict[str, str] = {
    "text": "Text layer",
    "ocr": "OCR",
    "vision": "Vision model",
    "reviewer": "Given by a reviewer",
    "none": "Not read",
}


def worded(names: dict[str, str], code: str) -> str:
    """The code's name, or the code itself where it has none, such as a model agent's."""
    return names.get(code, code.replace("_", " "))


def report_state(report: Report) -> tuple[str, str]:
    decided = (m for m in report.amendments if m.issue_id and (m.badge or m.outcome == "unsure"))
    if report.summary.review.state == "unreviewed" and any(decided):
        return "Partly reviewed", "A person has checked only the findings that say so."
    findings = (finding for finding in report.validated_issues if finding.category != "analysis_gap")
    undecided = sum(finding.review_state == "unreviewed" for finding in findings)
    if report.summary.review.state == "reviewed" and undecided:
        left = counted(undecided, "finding")
        return "Partly reviewed", f"Finalized with {left} that nobody decided. Each is marked unreviewed."
    return REPORT_STATES[report.summary.review.state]


def outcome_in_words(amendment: Amendment) -> str:
    outcome = OUTCOMES[amendment.outcome]
    return f"{outcome}: {worded(REASON_CODES, amendment.reason_code)}" if amendment.reason_code else outcome


def change_in_words(change: Change) -> str:
    name = change.field.capitalize()
    if change.before and change.after:
        return f"{name}: {change.before} → {change.after}"
    return f"{name} added: {change.after}" if change.after else f"{name} removed: {change.before}"


def is_disproved(record: Suppression) -> bool:
    return record.reason == DISPROVED


def suppressor(record: Suppression) -> str:
    if is_disproved(record):
        return "Disproved by the challenger"
    if record.reason == NOT_REISSUED:
        return "Set aside in a partial issue"
    if record.reason == SHEET_CORRECTED:
        return "Closed when the checks ran again"
    return "Dropped in a rerun" if record.reason == ANSWERED else SUPPRESSORS[record.by]


def suppression_reason(record: Suppression) -> str:
    if is_disproved(record):
        return "The set answers it"
    if record.reason == SHEET_CORRECTED:
        return "A reviewer corrected a sheet"
    return (
        "Resolved by a reviewer's answer"
        if record.reason == ANSWERED
        else worded(REASON_CODES, record.reason)
    )


def suppression_in_words(record: Suppression) -> str:
    return f"{suppressor(record)}: {suppression_reason(record)}"


def shown(quote: Evidence) -> str:
    """Its words, and what was measured there."""
    words = [] if quote.is_linework else [quoted(quote.source_text)]
    return ", ".join(words + ([quote.measured.words] if quote.measured else []))


def quoted(text: str) -> str:
    return f"“{text}”" if text else NO_TEXT


def dollars(cost: float | None) -> str:
    return "Not known" if cost is None else f"${cost:,.4f}"
