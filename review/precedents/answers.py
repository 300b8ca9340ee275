"""A decision as an answer, which can be compared with another and given again."""

from dataclasses import dataclass
from typing import Any

from pipeline.corrections import corrected, identity, net_changes
from pipeline.finding import Evidence, Finding
from review.gate.models import Choice, Decision, ReviewItem

#: No two people word a title alike, so only these have to match.
SUBSTANCE = ("severity", "category", "sheets")
_REPLACED = ("severity", "category", "title", "description", "location")


@dataclass(frozen=True)
class Answer:
    choice: str
    reason_code: str
    #: What its item's corrections had come to by then. A rejection has none.
    changes: dict[str, Any]


def answer_of(decision: Decision) -> Answer:
    changes = decision.item.changes_by(_so_far(decision)) if decision.decision == Choice.CONFIRM else {}
    return Answer(decision.decision, decision.reason_code, changes)


def agree(one: Decision, other: Decision) -> bool:
    return _substance(one) == _substance(other)


def corrections_to_match(decision: Decision, item: ReviewItem) -> dict[str, dict[str, Any]] | None:
    """What gives `item` the same answer. None where that corrected quotes which have since moved."""
    if decision.decision != Choice.CONFIRM:
        return {}
    then, machine, now = _machine(decision.item), _machine(item), item.payload
    assert isinstance(now, Finding)
    changed = answer_of(decision).changes
    if "evidence" in changed and then.evidence != machine.evidence:
        return None
    fixes = (fix for step in _so_far(decision) for fix in step.corrections.all() if fix.field in changed)
    wanted = corrected(machine, net_changes(machine, ((fix.field, fix.diff) for fix in fixes)))
    return _difference(now, wanted)


def _substance(decision: Decision) -> tuple[object, ...]:
    answer = answer_of(decision)
    if answer.choice != Choice.CONFIRM:
        return (answer.choice,)
    # Only what was corrected is compared, since two jobs may rank one finding differently.
    values = (answer.changes.get(field) for field in SUBSTANCE)
    return answer.choice, *(frozenset(value) if isinstance(value, tuple) else value for value in values)


def _so_far(decision: Decision) -> list[Decision]:
    return [step for step in decision.item.history if step.pk <= decision.pk]


def _machine(item: ReviewItem) -> Finding:
    assert item.finding is not None
    return item.finding.current


def _difference(now: Finding, wanted: Finding) -> dict[str, dict[str, Any]]:
    diffs: dict[str, dict[str, Any]] = {
        field: {"from": _storable(getattr(now, field)), "to": _storable(getattr(wanted, field))}
        for field in _REPLACED
        if getattr(now, field) != getattr(wanted, field)
    }
    for field in ("sheets", "evidence"):
        old, new = ({identity(m): _storable(m) for m in getattr(side, field)} for side in (now, wanted))
        if old.keys() != new.keys():
            diffs[field] = {
                "added": [new[key] for key in new if key not in old],
                "removed": [old[key] for key in old if key not in new],
            }
    return diffs


def _storable(value: Any) -> Any:
    """PostgreSQL's JSON refuses the NUL that drawing text can hold."""
    if isinstance(value, Evidence):
        return {name: _storable(part) for name, part in value.model_dump(mode="json").items()}
    return value.replace("\0", "") if isinstance(value, str) else value
