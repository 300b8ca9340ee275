"""A finding that rests on OCR or vision may be our misreading and not the drawings' fault."""

from __future__ import annotations

from pipeline.model.cautions import MISREAD
from pipeline.model.finding import LOW_CONFIDENCE_UNDER, SEVERITIES, Finding
from pipeline.model.page import EXACT
from pipeline.model.values.compare import look_alike

#: The most confidence that a finding has while a quote of it is in doubt.
DOUBTFUL = LOW_CONFIDENCE_UNDER - 5
#: These say that something points nowhere, so they have no second value that could be the misread one.
_ONE_SIDED = ("broken_reference", "sheet_index")


def may_be_misread(finding: Finding) -> bool:
    """False where the inexact quotes only add places to what exact or confirmed ones already say."""
    verdicts = zip(finding.evidence, finding.verification.verdicts, strict=False)
    exact = [quote for quote in finding.evidence if quote.read_by in EXACT]
    exact += [quote for quote, said in verdicts if said.verdict == "confirmed"]
    said = {(quote.role, look_alike(quote.source_text)) for quote in exact}
    return any((quote.role, look_alike(quote.source_text)) not in said for quote in finding.evidence)


def has_two_sides(finding: Finding) -> bool:
    return finding.category not in _ONE_SIDED


def as_possible_misread(finding: Finding) -> Finding:
    return finding.model_copy(
        update={
            "category": "detail_gap" if has_two_sides(finding) else finding.category,
            "severity": max(finding.severity, "medium", key=SEVERITIES.index),
            "confidence_score": min(finding.confidence_score, DOUBTFUL),
            "description": f"{finding.description} {MISREAD}",
        }
    )
