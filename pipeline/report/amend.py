"""The next version of a published report: a pure function of the last one and of later decisions."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from pipeline.model.finding import ADDED_PREFIX, Finding, SuppressedFinding
from pipeline.model.report import Report
from pipeline.model.rfi import Amendment, Change, Outcome, Rfi
from pipeline.report import wording
from pipeline.report.publish import Verdict, publish, recounted, worst_first
from pipeline.report.rfis import draft_rfi

#: What a decision can change of a finding.
FIELDS = ("severity", "category", "title", "description", "location", "sheets", "evidence", "clarification")


@dataclass(frozen=True)
class Ruling:
    """A decision made after publication."""

    #: Null where it is about something that the report lacks, which `title` then names.
    issue_id: str | None
    title: str
    verdict: Verdict
    analyst: str
    at: datetime
    #: With no `issue_id`: whether the check is now held to have missed it.
    missed: bool = False


@dataclass(frozen=True)
class LaterPass:
    """The checks, run again after publication because sheets were corrected."""

    #: What was corrected.
    words: str
    analyst: str
    at: datetime


def amend(last: Report, machine: Report, rulings: Sequence[Ruling]) -> Report:
    """Findings that no ruling names stay exactly as they were published. At most one ruling a finding."""
    verdicts = {ruling.issue_id: ruling.verdict for ruling in rulings if ruling.issue_id}
    before = _by_id(last)
    ruled = _by_id(publish(machine, verdicts, last.summary.review))
    now = {issue_id: (ruled if issue_id in verdicts else before)[issue_id] for issue_id in _by_id(machine)}
    return _next_version(last, last, now, [_amendment(last.version + 1, r, before, now) for r in rulings])


def amend_after_pass(last: Report, report: Report, rulings: Sequence[Ruling], pass_: LaterPass) -> Report:
    """`report` is what a later pass found, with every decision applied. `rulings` were made since `last`."""
    before, now, version = _by_id(last), _by_id(report), last.version + 1
    signed = partial(Amendment, version=version, badge=None, analyst=pass_.analyst, decided_at=pass_.at)
    made = [signed(issue_id=None, title=pass_.words, outcome="sheet_corrected")]
    ruled = {ruling.issue_id for ruling in rulings}
    for issue_id, new in now.items():
        old = before.get(issue_id)
        stood, stands = (f is not None and not isinstance(f, SuppressedFinding) for f in (old, new))
        changes = _changes(old, new) if old and stood and stands else ()
        if issue_id not in ruled and (stood != stands or changes):
            outcome: Outcome = "rechecked" if changes else "found" if stands else "closed"
            made.append(signed(issue_id=issue_id, title=new.title, outcome=outcome, changes=changes))
    # What the pass found was not added by whoever then decided it.
    made += [_amendment(version, ruling, _found_by_machine(now) | before, now) for ruling in rulings]
    return _next_version(last, report, now, made)


def _found_by_machine(findings: dict[str, Finding]) -> dict[str, Finding]:
    return {key: finding for key, finding in findings.items() if not key.startswith(ADDED_PREFIX)}


def _next_version(last: Report, base: Report, now: dict[str, Finding], made: Sequence[Amendment]) -> Report:
    """`base` with these findings, and the RFIs of `last` as the amendments leave them."""
    version, rfis, amendments = last.version + 1, list(last.rfis), list(last.amendments)
    places = {rfi.issue_id: place for place, rfi in enumerate(rfis) if rfi.status != "withdrawn"}
    number = len({rfi.rfi_id for rfi in rfis}) + 1
    for amendment in made:
        if amendment.issue_id in places:
            place = places[amendment.issue_id]
            rfis[place], amendment = _marked(rfis[place], amendment, now[amendment.issue_id])
        elif amendment.issue_id and _wants_rfi(found := now[amendment.issue_id]) and not found.is_held_back:
            new, number = draft_rfi(number, now[amendment.issue_id], base.sheet_index), number + 1
            rfis.append(new.model_copy(update={"issued_in": version}))
            amendment = amendment.model_copy(update={"rfi_id": new.rfi_id, "rfi_status": "issued"})
        amendments.append(amendment)
    kept = (finding for finding in now.values() if not isinstance(finding, SuppressedFinding))
    report = base.model_copy(
        update={
            "version": version,
            "validated_issues": worst_first(kept, base),
            "suppressed_issues": tuple(f for f in now.values() if isinstance(f, SuppressedFinding)),
            "rfis": tuple(rfis),
            "amendments": tuple(amendments),
        }
    )
    return recounted(report)


def _by_id(report: Report) -> dict[str, Finding]:
    return {finding.issue_id: finding for finding in report.all_findings}


def _amendment(
    version: int, ruling: Ruling, before: dict[str, Finding], now: dict[str, Finding]
) -> Amendment:
    changes: tuple[Change, ...] = ()
    outcome: Outcome = "missed" if ruling.missed else "not_missed"
    if ruling.issue_id and ruling.issue_id not in before:
        outcome = "added"
    elif ruling.issue_id:
        old, new = before[ruling.issue_id], now[ruling.issue_id]
        changes = _changes(old, new)
        outcome = _outcome(old, new, changes)
    sure = ruling.verdict.state != "unsure"
    return Amendment(
        version=version,
        issue_id=ruling.issue_id,
        title=ruling.title,
        outcome=outcome if sure else "unsure",
        badge=wording.VERIFIED if sure else None,
        analyst=ruling.analyst,
        decided_at=ruling.at,
        reason_code=ruling.verdict.reason_code if ruling.issue_id else "",
        comment=ruling.verdict.comment,
        changes=changes,
    )


def _outcome(old: Finding, new: Finding, changes: Sequence[Change]) -> Outcome:
    if new.review_state == "rejected":
        return "rejected"
    if isinstance(old, SuppressedFinding) and not isinstance(new, SuppressedFinding):
        return "restored"
    if new.review_state == "clarified":
        return "clarified"
    return "corrected" if changes else "confirmed"


def _changes(old: Finding, new: Finding) -> tuple[Change, ...]:
    return tuple(_change(field, old, new) for field in FIELDS if getattr(old, field) != getattr(new, field))


def _change(field: str, old: Finding, new: Finding) -> Change:
    if field != "evidence":
        return Change(field=field, before=_in_words(field, old), after=_in_words(field, new))

    def only_in(one: Finding, other: Finding) -> str:
        quotes = (quote for quote in one.evidence if quote not in other.evidence)
        return "; ".join(f"{q.sheet_name} {wording.quoted(q.source_text)}" for q in quotes)

    return Change(field=field, before=only_in(old, new), after=only_in(new, old))


def _in_words(field: str, finding: Finding) -> str:
    if field == "category":
        return wording.CATEGORY_NAMES[finding.category]
    return ", ".join(finding.sheets) if field == "sheets" else getattr(finding, field) or ""


def _wants_rfi(finding: Finding) -> bool:
    return not isinstance(finding, SuppressedFinding) and finding.category != "analysis_gap"


def _marked(standing: Rfi, amendment: Amendment, finding: Finding) -> tuple[Rfi, Amendment]:
    """An RFI may have been sent, so its number and words stay, and a withdrawn one is never taken back."""
    wanted = _wants_rfi(finding)
    doubted = finding.review_state not in ("confirmed", standing.review_state)
    status = "withdrawn" if not wanted else "revised" if amendment.changes or doubted else None
    marks = {"priority": finding.severity, "review_state": finding.review_state} if wanted else {}
    marked = standing.model_copy(update={**marks, "status": status or standing.status})
    amendment = amendment.model_copy(update={"rfi_id": standing.rfi_id, "rfi_status": status})
    return marked, amendment
