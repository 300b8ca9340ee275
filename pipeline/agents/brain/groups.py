"""Deals findings into groups small enough for one call, keeping likely repeats together."""

from collections.abc import Iterable, Sequence

from pipeline.agents.brain.likeness import Gist, likely_pairs
from pipeline.model.finding import Finding

GROUP_SIZE = 40


def groups_of(findings: Iterable[Finding]) -> list[list[Finding]]:
    """A set's only finding has nothing to be merged with or ranked against, and is in no group."""
    groups: list[list[Finding]] = []
    circles = _circles(sorted((f for f in findings if f.category != "analysis_gap"), key=_reading_order))
    for circle in sorted(circles, key=len, reverse=True):
        if room := next((group for group in groups if len(group) + len(circle) <= GROUP_SIZE), None):
            room += circle
        else:
            groups.append(circle)
    if len(groups) > 1 and len(groups[-1]) == 1:
        # One over the size, so that it too is weighed.
        left_over = groups.pop()
        groups[-1] += left_over
    return [group for group in groups if len(group) > 1]


def _circles(findings: Sequence[Finding]) -> list[list[Finding]]:
    """Findings joined by likeness, the strongest first, so that only a weak one is cut to fit a call."""
    circle_of = {gist: [gist] for gist in map(Gist, findings)}
    for pair in likely_pairs(list(circle_of)):
        one, other = circle_of[pair.one], circle_of[pair.other]
        if one is not other and len(one) + len(other) <= GROUP_SIZE:
            one += other
            circle_of.update(dict.fromkeys(other, one))
    return [[member.finding for member in circle] for gist, circle in circle_of.items() if circle[0] is gist]


def _reading_order(finding: Finding) -> tuple[list[str], str]:
    return sorted(finding.sheets), finding.fingerprint
