"""Merges plain repeats, follows the model's advice as far as the code allows, and records each decision."""

from collections.abc import Iterable, Sequence

from pipeline.agents.brain.advice import Advice, Advised, advise
from pipeline.agents.brain.groups import groups_of
from pipeline.agents.brain.likeness import could_be_one
from pipeline.agents.brain.ranking import absorbing, as_duplicate, keeper_order, rank
from pipeline.agents.brain.repeats import without_repeats
from pipeline.agents.context import AgentContext
from pipeline.model.config import RunConfig
from pipeline.model.finding import Finding, Record, SuppressedFinding
from pipeline.model.report import BrainDecision


class Merged(Record):
    kept: list[Finding]
    suppressed: list[SuppressedFinding]
    decisions: list[BrainDecision]
    #: Each group that was put to the model.
    asked: list[Advised]

    @property
    def failures(self) -> list[Advised]:
        return [group for group in self.asked if group.failure]


def groups_to_ask(config: RunConfig, findings: Iterable[Finding]) -> list[list[Finding]]:
    """The group with the worst finding first."""
    if config.models is None or config.mode != "agent":
        return []
    return sorted(groups_of(without_repeats(findings)[0]), key=lambda group: min(map(rank, group)))


def merge_findings(context: AgentContext, findings: Sequence[Finding]) -> Merged:
    """Every finding keeps the id that it came with."""
    return merged(
        findings, [advise(context.gateway, group) for group in groups_to_ask(context.config, findings)]
    )


def merged(findings: Iterable[Finding], asked: list[Advised]) -> Merged:
    unique, repeats = without_repeats(findings)
    advice = [piece for group in asked for piece in group.value or ()]
    weights = {piece.fingerprint: piece.consequence for piece in advice if piece.consequence}
    kept = {
        f.fingerprint: f.model_copy(update={"consequence": weights.get(f.fingerprint, f.consequence)})
        for f in unique
    }
    decisions = [
        BrainDecision(action="ranked", fingerprint=a.fingerprint, consequence=a.consequence, reason=a.reason)
        for a in advice
        if a.consequence
    ]
    gone = {each: f.fingerprint for f in unique for each in f.merged_fingerprints if each not in kept}
    for piece in advice:
        if not (pair := _pair(piece, kept, gone)):
            continue
        keeper, duplicate = pair
        refusal = _refusal(keeper, duplicate)
        decisions.append(
            BrainDecision(
                action="refused" if refusal else "merged",
                fingerprint=duplicate.fingerprint,
                other=keeper.fingerprint,
                reason=refusal or piece.reason,
            )
        )
        if not refusal:
            kept[keeper.fingerprint] = absorbing(keeper, kept.pop(duplicate.fingerprint))
            gone[duplicate.fingerprint] = keeper.fingerprint
            repeats.append((duplicate, piece.reason))
    # A keeper may have been merged in its turn, and a record must point at a finding that still stands.
    return Merged(
        kept=sorted(kept.values(), key=rank),
        suppressed=[as_duplicate(f, kept[_heir(f.fingerprint, gone)], why) for f, why in repeats],
        decisions=decisions,
        asked=asked,
    )


def _pair(advice: Advice, kept: dict[str, Finding], gone: dict[str, str]) -> tuple[Finding, Finding] | None:
    """The finding that would stay and the one that would go, unless they are one already."""
    if advice.duplicate_of is None:
        return None
    one, other = kept[_heir(advice.fingerprint, gone)], kept[_heir(advice.duplicate_of, gone)]
    keeper, duplicate = sorted((one, other), key=keeper_order)
    return None if one is other else (keeper, duplicate)


def _heir(fingerprint: str, gone: dict[str, str]) -> str:
    while fingerprint in gone:
        fingerprint = gone[fingerprint]
    return fingerprint


def _refusal(keeper: Finding, duplicate: Finding) -> str | None:
    if duplicate.model is None:
        return "A rule's finding is never merged away."
    if not could_be_one(keeper, duplicate):
        return "They quote no place in common, and speak of different things."
    return None
