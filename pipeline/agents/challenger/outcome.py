"""What becomes of a finding that was challenged."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from pipeline.agents.agent import Asked
from pipeline.agents.challenger.challenger import Challenger, scope_of
from pipeline.agents.context import AgentContext
from pipeline.agents.spelling import spelled
from pipeline.checks.misread import DOUBTFUL
from pipeline.model.finding import DISPROVED, Challenge, Finding, Suppression

#: Words that dispose of more findings are a blanket note, or an order, and answer none of them.
MOST_ANSWERED = 2


def challenged(findings: Iterable[Finding], asked: Iterable[Asked[Challenge]]) -> list[Finding]:
    """A disproved one of a model's is a `SuppressedFinding`. One whose challenge failed stays as it was."""
    challenges = _without_blanket_proofs({result.scope: result.value for result in asked if result.value})
    return [_after(finding, challenges.get(scope_of(finding))) for finding in findings]


def challenge_findings(
    context: AgentContext, findings: Sequence[Finding]
) -> tuple[list[Finding], list[Asked[Challenge]]]:
    """Outside a wave: the findings as they then stand, and the challenges that failed."""
    if context.config.models is None or context.config.mode != "agent":
        return list(findings), []
    challenger = Challenger(replace(context, reported=lambda: list(findings)))
    asked = [challenger.work_on(brief) for brief in challenger.plan()]
    return challenged(findings, asked), [result for result in asked if result.failure]


def _without_blanket_proofs(challenges: dict[str, Challenge]) -> dict[str, Challenge]:
    proofs = {
        scope: {spelled(quote.source_text) for quote in challenge.evidence}
        for scope, challenge in challenges.items()
        if challenge.verdict == "disproved"
    }
    uses = Counter(words for proof in proofs.values() for words in proof)
    return challenges | {
        scope: challenges[scope].model_copy(update={"verdict": "doubtful"})
        for scope, proof in proofs.items()
        if all(uses[words] > MOST_ANSWERED for words in proof)
    }


def _after(finding: Finding, challenge: Challenge | None) -> Finding:
    if challenge is None:
        return finding
    most = 100 if challenge.verdict == "stands" else DOUBTFUL
    after = finding.model_copy(
        update={"challenge": challenge, "confidence_score": min(finding.confidence_score, most)}
    )
    if challenge.verdict != "disproved" or finding.model is None:
        return after
    return after.suppress(Suppression(by="verifier", reason=DISPROVED, comment=challenge.reason))
