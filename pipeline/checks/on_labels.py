"""Which of a check's findings rest on a model's labels, told by running it with them and without."""

from collections.abc import Sequence
from dataclasses import replace

from pipeline.checks.check import CheckResult
from pipeline.model.finding import Finding
from pipeline.model.labels import Applied
from pipeline.model.phrases import listed

#: Such a finding loses this much confidence, and is never of high confidence.
DOUBT, MOST_CONFIDENCE = 10, 70
RESTS = "This rests on a model's label"
UNDONE = "With a model's labels it is not found, so it may come from what the rules did not understand."


def with_doubts(labelled: CheckResult, plain: CheckResult, labels: Sequence[Applied]) -> CheckResult:
    """A label can add a finding or cast doubt on one. It never takes one away."""
    alone = {(finding.fingerprint, finding.evidence_hash): finding for finding in plain.findings}
    findings = [
        alone.get((finding.fingerprint, finding.evidence_hash)) or _doubted(finding, _rests(finding, labels))
        for finding in labelled.findings
    ]
    causes = {cause for finding in findings for cause in _causes(finding)}
    undone = [
        finding
        for finding in plain.findings
        if finding.fingerprint not in causes and not causes >= set(finding.merged_fingerprints or [""])
    ]
    return replace(labelled, findings=[*findings, *(_doubted(finding, UNDONE) for finding in undone)])


def _causes(finding: Finding) -> tuple[str, ...]:
    return finding.fingerprint, *finding.merged_fingerprints


def _rests(finding: Finding, labels: Sequence[Applied]) -> str:
    quoted = [
        label.words
        for label in labels
        if any(q.ref == ref and box.touches(q.box) for ref, box in label.places for q in finding.evidence)
    ]
    return (
        f"{RESTS}: {listed(list(dict.fromkeys(quoted)), separator='; ')}."
        if quoted
        else f"{RESTS} of a table or of tags."
    )


def _doubted(finding: Finding, why: str) -> Finding:
    confidence = max(min(finding.confidence_score - DOUBT, MOST_CONFIDENCE), 1)
    return finding.model_copy(
        update={"description": f"{finding.description} {why}", "confidence_score": confidence}
    )
