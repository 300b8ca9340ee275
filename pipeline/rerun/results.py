"""What the reruns' findings come to, after the verifier, the Brain and the challenger."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pipeline.agents.agent import Asked
from pipeline.agents.brain import merge_findings
from pipeline.agents.brain.likeness import Gist, share_a_place
from pipeline.agents.brain.ranking import as_duplicate
from pipeline.agents.challenger import challenge_findings
from pipeline.agents.claims import Judgement
from pipeline.agents.context import AgentContext
from pipeline.agents.verifier import verify_findings
from pipeline.model.finding import ANSWERED, SEVERITIES, Finding, SuppressedFinding, Suppression
from pipeline.model.identity import (
    earlier_match,
    fingerprints,
    same_cause,
    same_places,
)
from pipeline.model.report import BrainDecision, Report
from pipeline.policy.gate import refuted
from pipeline.rerun.plan import Rerun

#: What stays as the reviewer saw it, however a rerun words the finding.
KEPT_FIELDS = (
    "issue_id",
    "fingerprint",
    "merged_fingerprints",
    "category",
    "severity",
    "consequence",
    "change",
    "challenge",
)
FOUND_AGAIN = "A rerun found it again."


@dataclass
class RerunResults:
    #: Each answered finding that was rerun, as it now stands, by id.
    rerun: dict[str, Finding] = field(default_factory=dict)
    #: Findings with no id yet, the suppressed among them.
    new: list[Finding] = field(default_factory=list)
    decisions: list[BrainDecision] = field(default_factory=list)
    failures: list[Asked[Any]] = field(default_factory=list)


def rerun_results(
    context: AgentContext, report: Report, asked: Mapping[Rerun, Asked[Judgement]]
) -> RerunResults:
    results = RerunResults(failures=[result for result in asked.values() if result.failure])
    answered = {
        a.finding.issue_id: a for rerun, result in asked.items() if result.value for a in rerun.answered
    }
    claimed = [found for result in asked.values() if result.value for found in result.value.findings]
    before = {finding.issue_id: finding for finding in report.validated_issues}
    clarified = [before[issue_id] for issue_id in answered]
    results.rerun = {issue_id: _resolved(before[issue_id], a.answer) for issue_id, a in answered.items()}

    if changed := _changed(claimed, clarified, report):
        verified = verify_findings(context, changed)
        results.failures += verified.failures
        # Worst verified first, so that of two versions of one finding the better one stands.
        for found in (*verified.suppressed, *verified.kept):
            if found.issue_id:
                results.rerun[found.issue_id] = _survivor(before[found.issue_id], found)
        offered = fingerprints(*refuted(report))
        results.new += [f for f in verified.suppressed if not f.issue_id and f.fingerprint not in offered]
        if fresh := [found for found in verified.kept if not found.issue_id]:
            _merge(context, fresh, _affected(fresh, clarified, report), results)
            standing = [found for found in results.new if not isinstance(found, SuppressedFinding)]
            tried, failures = challenge_findings(context, standing)
            # What the challenger disproves again, a moderator has been offered already.
            tried = [f for f in tried if not (f.suppression_reason and f.fingerprint in offered)]
            results.new = [*tried, *(found for found in results.new if isinstance(found, SuppressedFinding))]
            results.failures += failures
    return results


def _changed(claimed: Sequence[Finding], clarified: Sequence[Finding], report: Report) -> list[Finding]:
    """An answered finding comes back under its id. The scope's other findings stay as they were decided."""
    answered = {finding.issue_id for finding in clarified}
    others = [finding for finding in report.validated_issues if finding.issue_id not in answered]
    changed = []
    for found in claimed:
        before = earlier_match(found, [*clarified, *others], same_cause, same_places)
        if before is None:
            changed.append(found)
        elif before.issue_id in answered:
            changed.append(found.model_copy(update={"issue_id": before.issue_id}))
    return changed


def _affected(fresh: Sequence[Finding], clarified: Sequence[Finding], report: Report) -> list[Finding]:
    """The answered findings, and any other that a new one could repeat."""
    return [
        finding
        for finding in report.validated_issues
        if finding in clarified or any(share_a_place(finding, found) for found in fresh)
    ]


def _resolved(finding: Finding, answer: str) -> SuppressedFinding:
    return finding.suppress(Suppression(by="reviewer", reason=ANSWERED, comment=answer))


def _survivor(before: Finding, again: Finding) -> Finding:
    """The rerun's words and quotes replace the reviewed ones only where all of its quotes are proven."""
    same_quotes = again.evidence == before.evidence
    # A merged finding also stands for scopes that were not rerun.
    proven = again.verification.status == "confirmed" and not before.merged_fingerprints
    if proven or (same_quotes and isinstance(again, SuppressedFinding)):
        return again.model_copy(update={name: getattr(before, name) for name in KEPT_FIELDS})
    return before


def _merge(
    context: AgentContext, fresh: Sequence[Finding], earlier: Sequence[Finding], results: RerunResults
) -> None:
    """The Brain may merge a new finding away, but never one that has been put before a person."""
    merged = merge_findings(context, [*earlier, *fresh])
    results.failures += merged.failures
    results.decisions += merged.decisions
    for keeper in merged.kept:
        prints = fingerprints(keeper)
        old = [finding for finding in earlier if finding.fingerprint in prints]
        new = [finding for finding in fresh if finding.fingerprint in prints]
        if not old:
            duplicates = [f for f in merged.suppressed if f.suppressed.merged_into == keeper.fingerprint]
            results.new += [keeper, *duplicates]
            continue
        for found in new:
            worse = SEVERITIES.index(found.severity) < SEVERITIES.index(old[0].severity)
            if worse or not Gist(old[0]).covers(Gist(found)):
                # Nobody has reviewed it at this severity, or for all that it names.
                results.new.append(found)
                continue
            results.new.append(as_duplicate(found, old[0], FOUND_AGAIN))
            if results.rerun.get(old[0].issue_id, old[0]).suppression_reason == ANSWERED:
                results.rerun[old[0].issue_id] = old[0]
