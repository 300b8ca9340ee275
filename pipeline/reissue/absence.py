"""Findings that argue from what a set lacks, which an issue of only the revised sheets cannot prove."""

from __future__ import annotations

import re

from pipeline.finding import Finding
from pipeline.report.schema import Reissue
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


def may_be_on_an_absent_sheet(finding: Finding, reissue: Reissue) -> bool:
    """Whether what it misses may only have been left out. A sheet that a full issue lacks is a real fault."""
    if lacking := lacking_sheets(finding):
        return lacking <= set(map(folded, reissue.left_out))
    # The other checks quote the schedule, legend or index that lacks the thing. This one needs every plan.
    plans = {sheet.discipline for sheet in reissue.absent if "PLAN" in (sheet.title or "").upper()}
    return finding.check == "tag.unplaced" and (reissue.partial or not plans.isdisjoint(finding.disciplines))
