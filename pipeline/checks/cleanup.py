"""Which findings are drafting clean-up, who must mend them, and so what is read first."""

from __future__ import annotations

from pipeline.checks.catalogue import BY_ID
from pipeline.model.finding import DRAFTING_CATEGORIES, SEVERITIES, Finding

#: For a finding whose sheets name no discipline.
ANYONE = "General"


def is_cleanup(finding: Finding) -> bool:
    """An index slip, a placeholder, a dead reference or a model's trivium, where little hangs on it."""
    # The catalogue is asked because version 0.1.0 stored no `drafting`.
    check = BY_ID.get(finding.check)
    drafting = bool(check and check.cleanup) or finding.category in DRAFTING_CATEGORIES
    return (drafting or finding.is_trivium) and finding.is_slight


def reading_order(finding: Finding) -> tuple[bool, bool, int, int]:
    """Gaps, then the most exposed, and clean-up last."""
    gap, severity = finding.category == "analysis_gap", SEVERITIES.index(finding.severity)
    return not gap, is_cleanup(finding), -finding.assessment.points, severity


def consultant_of(finding: Finding) -> str:
    """The discipline of the first sheet quoted, which is where the slip is. A general sheet yields."""
    return next((discipline for discipline in finding.disciplines if discipline != ANYONE), ANYONE)
