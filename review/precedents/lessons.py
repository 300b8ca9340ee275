"""Keeping what a decision did to a precedent, and taking it back when the decision is undone."""

from typing import TypedDict

from pipeline.rerun.matching import fingerprints
from review.counters.models import Measure
from review.counters.sums import Count, add
from review.gate.holding import record
from review.gate.models import OPEN, Decision, ReviewItem
from review.precedents.matching import match_for
from review.precedents.models import Lesson, Precedent, PrecedentFingerprint
from review.precedents.opinions import ask_opinion, close_opinion, someone_is_blind_to
from review.projects.models import Project


class State(TypedDict):
    decision: int
    tier: str
    dissent: int | None
    known_to: list[int]
    #: Whether a second opinion, or a senior's, was awaited.
    asked: bool


def standing_for(item: ReviewItem) -> Precedent | None:
    match = match_for(item)
    return match.precedent if match and match.same_evidence else None


def state_of(precedent: Precedent | None) -> State | None:
    if precedent is None:
        return None
    return State(
        decision=precedent.decision_id,
        tier=precedent.tier,
        dissent=precedent.dissent_id,
        known_to=list(precedent.known_to.values_list("pk", flat=True)),
        asked=precedent.opinion is not None and precedent.opinion.status in OPEN,
    )


def note_lesson(decision: Decision, before: State | None) -> None:
    after = state_of(standing_for(decision.item))
    if _answer(before) != _answer(after):
        Lesson.objects.create(decision=decision, before=before, after=after)


def unlearn(decision: Decision) -> None:
    """Call with the job locked. An answer that someone has put in its place since is left alone."""
    lesson = Lesson.objects.filter(decision=decision).first()
    if lesson is None:
        return
    item = decision.item
    Project.objects.select_for_update(no_key=True).get(pk=item.job.project_id)
    precedent = standing_for(item)
    now = state_of(precedent)
    rests_on_it = now is not None and decision.pk in (now["decision"], now["dissent"])
    if not rests_on_it and _answer(now) != _answer(lesson.after):
        return
    if precedent:
        close_opinion(precedent)
        add([Count(Measure.PRECEDENTS, precedent.tier, times=-1)])
        precedent.delete()
    restored = lesson.before and _restore(lesson.before, now["known_to"] if now else [])
    record(item, "precedent_restored" if restored else "precedent_withdrawn", decision.reviewer)


def _answer(state: State | None) -> tuple[int, str, int | None] | None:
    return (state["decision"], state["tier"], state["dissent"]) if state else None


def _restore(state: State, shown_since: list[int]) -> bool:
    """Not where the earlier answer has itself been undone."""
    source, dissent = (
        Decision.objects.filter(pk=pk or 0).first() for pk in (state["decision"], state["dissent"])
    )
    if source is None or source.item.finding is None:
        return False
    finding = source.item.finding.current
    precedent = Precedent.objects.create(
        project_id=source.item.job.project_id,
        evidence_hash=finding.evidence_hash,
        decision=source,
        dissent=dissent,
        tier=state["tier"],
    )
    PrecedentFingerprint.objects.bulk_create(
        PrecedentFingerprint(precedent=precedent, value=value) for value in fingerprints(finding)
    )
    precedent.known_to.add(*state["known_to"], *shown_since)
    add([Count(Measure.PRECEDENTS, precedent.tier)])
    if state["asked"] and (dissent or someone_is_blind_to(precedent)):
        ask_opinion(precedent, (dissent or source).item)
    return True
