"""Findings that argue from what a set lacks, which an issue of only the revised sheets cannot prove."""

from __future__ import annotations

import re

from pipeline.finding import Finding
from pipeline.sheet_number import PATTERN, folded

#: These say that a sheet is not in the set.
SHEET_LACKING = frozenset({"index.missing_sheet", "reference.sheet"})
#: These say that something is on no sheet, so a sheet that they do not quote can settle them.
THING_LACKING = frozenset(
    {
        "index.unlisted_sheet",
        "tag.unplaced",
        "tag.unscheduled",
        "keynote.undefined",
        "circuit.undefined",
        "equipment.electrical",
        "spec.section",
    }
)


def lacking_sheets(finding: Finding) -> set[str]:
    """The folded numbers of the sheets that it says are not in the set."""
    if finding.check not in SHEET_LACKING:
        return set()
    if "," not in finding.location:
        return {folded(finding.location)} - {""}
    # A finding about a whole series quotes one index row for each sheet.
    numbers = (re.search(PATTERN, quote.source_text) for quote in finding.evidence)
    return {folded(number[0]) for number in numbers if number}


def may_be_answered_by(finding: Finding, left_out: set[str]) -> bool:
    """Whether one of the sheets with these folded numbers may hold what the finding misses."""
    if lacking := lacking_sheets(finding):
        return lacking <= left_out
    # The other checks quote the schedule, legend or index that lacks the thing. This one needs every plan.
    return finding.check == "tag.unplaced"
