"""Merges the repeats that are plain without a model, across the whole set."""

from collections.abc import Iterable

from pipeline.agents.brain.likeness import Gist, Pair, likely_pairs
from pipeline.agents.brain.ranking import BEST_VERIFIED_FIRST, absorbing, distinct, keeper_order, rank
from pipeline.model.finding import Finding

SAME_QUOTES = "Both quote the same words, and say the same of them."


def without_repeats(findings: Iterable[Finding]) -> tuple[list[Finding], list[tuple[Finding, str]]]:
    """What stands, and each repeat with the reason. The one that stands for a repeat has its fingerprint."""
    unique, same_subject = distinct(findings)
    gone = [(repeat.plain(), repeat.suppressed.comment) for repeat in same_subject]
    kept = {finding.fingerprint: finding for finding in sorted(unique, key=rank)}
    gists = [Gist(finding) for finding in kept.values() if finding.category != "analysis_gap"]
    heirs: dict[Gist, Gist] = {}
    for pair in likely_pairs(gists):
        if pair.is_sure and (sides := _sides(_heir(pair.one, heirs), _heir(pair.other, heirs))):
            stays, goes = (side.finding.fingerprint for side in sides)
            gone.append((kept[goes], SAME_QUOTES))
            kept[stays] = absorbing(kept[stays], kept.pop(goes))
            heirs[sides[1]] = sides[0]
    return list(kept.values()), gone


def _heir(gist: Gist, heirs: dict[Gist, Gist]) -> Gist:
    while gist in heirs:
        gist = heirs[gist]
    return gist


def _sides(one: Gist, other: Gist) -> tuple[Gist, Gist] | None:
    """The one that stays and the one that goes. What stays must name all that the other does."""
    # A chain of likenesses may join two findings that differ.
    if one is other or Pair(one, other).differs:
        return None
    first, second = sorted((one, other), key=lambda gist: keeper_order(gist.finding))
    for stays, goes in ((first, second), (second, first)):
        proven = _doubt(stays) <= _doubt(goes) or stays.finding.model is None
        if goes.finding.model and proven and stays.covers(goes):
            return stays, goes
    return None


def _doubt(gist: Gist) -> int:
    return BEST_VERIFIED_FIRST.index(gist.finding.verification.status)
