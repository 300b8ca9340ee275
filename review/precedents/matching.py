"""Which precedents speak to a finding."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import prefetch_related_objects

from pipeline.model.finding import Finding
from pipeline.model.identity import (
    fingerprints,
)
from pipeline.reissue.decisions import only_lost_places
from review.items.models import OPEN, Choice, ItemKind, ReviewItem
from review.precedents.answers import corrections_to_match, quotes_moved
from review.precedents.models import Precedent, PrecedentFingerprint


@dataclass(frozen=True)
class PrecedentMatch:
    item: ReviewItem
    precedent: Precedent
    #: False where the precedent is about the same subject with other values.
    same_evidence: bool

    @cached_property
    def corrections(self) -> dict[str, dict[str, Any]]:
        return corrections_to_match(self.precedent.decision, self.item)

    @property
    def repeatable(self) -> bool:
        """Only a person restores what the verifier refuted this time."""
        same = self.same_evidence and not self.item.refuted
        return same and not self.precedent.dissent_id and not quotes_moved(self.precedent.decision, self.item)

    @property
    def from_elsewhere(self) -> bool:
        return self.precedent.decision.item_id != self.item.pk

    @property
    def offered(self) -> bool:
        untouched = self.item.status in OPEN and not self.item.history
        return untouched and self.repeatable

    @property
    def token(self) -> str:
        """Names the answer that a page showed, so that nobody accepts one that has replaced it."""
        return f"{self.item.pk}:{self.precedent.decision_id}"


def teaches(item: ReviewItem) -> bool:
    """No earlier answer may hide a gap, which says what was not checked this time."""
    is_finding = item.finding is not None and item.finding.current.category != "analysis_gap"
    return is_finding and not item.closed_by_correction and item.kind != ItemKind.SECOND_OPINION


def matches(items: Iterable[ReviewItem], *, loaded: bool = False) -> list[PrecedentMatch]:
    """For each item that has any: the latest precedent with its evidence, or else the latest.

    Where the items come with their histories `loaded`, a precedent set on one of them shares that history.
    """
    findings = {item: item.finding.current for item in items if item.finding and teaches(item)}
    rows = PrecedentFingerprint.objects.filter(
        precedent__project__in={item.job.project_id for item in findings},
        value__in=fingerprints(*findings.values()),
    )
    if not rows.exists():
        # As it mostly is, and far cheaper to ask than the joins below.
        return []
    if loaded:
        rows, at_hand = rows.select_related("precedent"), {d.pk: d for item in findings for d in item.history}
        for row in rows:
            if row.precedent.decision_id in at_hand:
                row.precedent.decision = at_hand[row.precedent.decision_id]
    else:
        rows = rows.select_related(
            "precedent__decision__item__finding__rerun", "precedent__decision__reviewer"
        )
    precedents = [row.precedent for row in rows]
    prefetch_related_objects(
        precedents, "decision__item__finding__rerun", "decision__item__decisions__corrections"
    )
    by_fingerprint = defaultdict(list)
    for row in rows:
        by_fingerprint[row.precedent.project_id, row.value].append(row.precedent)
    found = []
    for item, finding in findings.items():
        candidates = [
            PrecedentMatch(item, precedent, _covers(precedent, finding))
            for value in fingerprints(finding)
            for precedent in by_fingerprint[item.job.project_id, value]
        ]
        if candidates:
            found.append(max(candidates, key=lambda m: (m.same_evidence, m.precedent.decision_id)))
    return found


def _covers(precedent: Precedent, finding: Finding) -> bool:
    if precedent.evidence_hash == finding.evidence_hash:
        return True
    decided = precedent.decision.item.finding
    rejected = precedent.decision.decision == Choice.REJECT
    return rejected and decided is not None and only_lost_places(decided.current, finding)
