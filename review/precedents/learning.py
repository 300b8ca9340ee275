"""What a person's decision does to its project's precedents."""

from pipeline.rerun.matching import fingerprints
from review.accounts.access import Right, can, users_who_can
from review.counters.models import Measure
from review.counters.sums import Count, add
from review.gate.holding import record
from review.gate.models import OPEN, Choice, Decision, ItemKind, ReviewItem
from review.gate.policy import current_policy
from review.precedents.answers import agrees, changes_of, repeats
from review.precedents.lessons import note_lesson, standing_for, state_of
from review.precedents.matching import teaches
from review.precedents.models import Precedent, PrecedentFingerprint, Tier
from review.precedents.opinions import ask_opinion, close_opinion, someone_is_blind_to
from review.projects.models import Project


def learn_from(decision: Decision) -> ReviewItem | None:
    """Call with the job locked. After a senior's ruling, returns the item whose answer it overturns."""
    item = decision.item
    if not teaches(item) and item.kind != ItemKind.SECOND_OPINION:
        return None
    # Two jobs of one project can hold the same finding.
    Project.objects.select_for_update(no_key=True).get(pk=item.job.project_id)
    counts = decision.make_precedent and decision.decision in (Choice.CONFIRM, Choice.REJECT)
    if item.kind == ItemKind.SECOND_OPINION:
        asked = Precedent.objects.filter(opinion=item).first()
        return _hear(asked, decision) if asked and counts else None
    standing = standing_for(item)
    before = state_of(standing)
    if standing and counts:
        _weigh(standing, decision)
    elif counts:
        _establish(decision)
    elif standing and standing.decision.item_id == item.pk and not agrees(decision, first=standing.decision):
        _withdraw(standing, decision)
    note_lesson(decision, before)
    return None


def one_is_enough() -> bool:
    """Someone alone has nobody to ask, so their threshold is 0."""
    alone = users_who_can(Right.DECIDE).count() < 2
    threshold = 0 if alone else current_policy().gold_threshold
    return Precedent.objects.filter(tier=Tier.GOLD)[:threshold].count() >= threshold


def _establish(decision: Decision) -> None:
    item = decision.item
    assert item.finding is not None
    finding = item.finding.current
    precedent = Precedent.objects.create(
        project_id=item.job.project_id,
        evidence_hash=finding.evidence_hash,
        decision=decision,
        tier=Tier.GOLD if one_is_enough() else Tier.SILVER,
    )
    PrecedentFingerprint.objects.bulk_create(
        PrecedentFingerprint(precedent=precedent, value=value) for value in fingerprints(finding)
    )
    precedent.known_to.add(*item.decisions.values_list("reviewer", flat=True))
    add([Count(Measure.PRECEDENTS, precedent.tier)])
    _record("precedent_set", precedent, decision)
    plain_approval = decision.decision == Choice.CONFIRM and not changes_of(decision)
    if precedent.tier == Tier.SILVER and not plain_approval and someone_is_blind_to(precedent):
        ask_opinion(precedent, item)


def _weigh(precedent: Precedent, decision: Decision) -> None:
    """The finding has been decided before, with the same evidence."""
    user, first = decision.reviewer, precedent.decision
    senior, no_senior = can(user, Right.OVERRIDE), not users_who_can(Right.OVERRIDE).exists()
    deadlocked = bool(precedent.dissent_id) and no_senior
    revises = first.item_id == decision.item_id or first.reviewer == user
    if precedent.dissent_id and senior:
        _settle(precedent, decision)
    elif not deadlocked and (repeats if revises else agrees)(decision, first=first):
        _second(precedent, decision, blind=first.item_id != decision.item_id)
    elif revises or senior or no_senior:
        _withdraw(precedent, decision)
        _establish(decision)
    else:
        _dispute(precedent, decision)


def _hear(precedent: Precedent, decision: Decision) -> ReviewItem | None:
    """The answer to a second opinion, or to a dispute."""
    if precedent.dissent_id:
        _settle(precedent, decision)
        assert decision.item.finding is not None
        about = decision.item.job.items.get(finding__issue_id=decision.item.finding.original.issue_id)
        return None if about.latest and agrees(about.latest, first=decision) else about
    if agrees(decision, first=precedent.decision):
        _second(precedent, decision, blind=True)
    else:
        _dispute(precedent, decision)
    return None


def _second(precedent: Precedent, decision: Decision, *, blind: bool) -> None:
    blind = blind and not precedent.known_to.contains(decision.reviewer)
    precedent.known_to.add(decision.reviewer)
    if precedent.tier == Tier.SILVER and not precedent.dissent_id and (blind or one_is_enough()):
        _gild(precedent, decision)


def _dispute(precedent: Precedent, decision: Decision) -> None:
    if precedent.dissent_id and precedent.opinion and precedent.opinion.status in OPEN:
        return
    close_opinion(precedent)
    precedent.dissent = decision
    _move(precedent, Tier.SILVER)
    _record("precedent_disputed", precedent, decision)
    if users_who_can(Right.OVERRIDE).exists():
        ask_opinion(precedent, decision.item)


def _settle(precedent: Precedent, ruling: Decision) -> None:
    precedent.decision, precedent.dissent = ruling, None
    _gild(precedent, ruling)


def _gild(precedent: Precedent, decision: Decision) -> None:
    close_opinion(precedent)
    _move(precedent, Tier.GOLD)
    _record("precedent_gold", precedent, decision)


def _withdraw(precedent: Precedent, decision: Decision) -> None:
    close_opinion(precedent)
    _record("precedent_withdrawn", precedent, decision)
    add([Count(Measure.PRECEDENTS, precedent.tier, times=-1)])
    precedent.delete()


def _record(kind: str, precedent: Precedent, decision: Decision) -> None:
    record(decision.item, kind, decision.reviewer, precedent=precedent.pk, tier=precedent.tier)


def _move(precedent: Precedent, tier: Tier) -> None:
    add([Count(Measure.PRECEDENTS, precedent.tier, times=-1), Count(Measure.PRECEDENTS, tier)])
    precedent.tier = tier
    precedent.save(update_fields=["tier", "decision", "dissent"])
