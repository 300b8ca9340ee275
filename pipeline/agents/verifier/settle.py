"""What becomes of a finding, given the verdicts on its quotes."""

from collections.abc import Sequence

from pipeline.agents.quoting.text_layer import UNCHECKED, is_trivial
from pipeline.agents.verifier.agreement import agree_once_corrected, rests_on_unquoted_value
from pipeline.checks.look_up import verification_of
from pipeline.checks.misread import DOUBTFUL, as_possible_misread, may_be_misread
from pipeline.model.cautions import UNQUOTED
from pipeline.model.finding import (
    HIGH_CONFIDENCE_FROM,
    Finding,
    QuoteVerdict,
    SuppressedFinding,
    Suppression,
    Verification,
)

#: The most confidence that a finding keeps when one of its quotes was wrong.
PARTLY_WRONG = HIGH_CONFIDENCE_FROM - 20
MISREAD, NO_EVIDENCE = "extraction_misread", "missing_evidence"
DISAGREEMENTS = ("dimension_disagreement", "elevation_disagreement", "schedule_disagreement")


def settled(finding: Finding, verdicts: Sequence[QuoteVerdict]) -> Finding:
    """A `SuppressedFinding` where it is refuted."""
    if finding.model is None:
        return _of_rule(finding, verification_of(verdicts))
    if all(is_trivial(quote.source_text) for quote in finding.evidence):
        verdicts = [UNCHECKED if quote.verdict == "confirmed" else quote for quote in verdicts]
    return _of_model(finding.model_copy(update={"verification": verification_of(verdicts)}))


def _of_model(finding: Finding) -> Finding:
    status = finding.verification.status
    if _values_agree(finding):
        return _refuted(finding, MISREAD)
    if status == "refuted":
        return _refuted(finding, NO_EVIDENCE)
    if status == "confirmed" and _misreads_in_its_own_words(finding):
        doubt = {"description": f"{finding.description} {UNQUOTED}".strip()}
        finding, status = _with_status(finding.model_copy(update=doubt), "unverified"), "unverified"
    most = {"confirmed": 100, "mixed": PARTLY_WRONG, "unverified": DOUBTFUL}[status]
    return finding.model_copy(update={"confidence_score": min(finding.confidence_score, most)})


def _misreads_in_its_own_words(finding: Finding) -> bool:
    """A model can quote `2x6 STUD PACK` truly, and put the misread (2) in its title."""
    quotes = [quote.source_text for quote in finding.evidence]
    words = f"{finding.title} ; {finding.description}"
    return finding.category in DISAGREEMENTS and rests_on_unquoted_value(words, quotes)


def _of_rule(finding: Finding, verification: Verification) -> Finding:
    """A rule quotes the very text that is searched, so a miss there is ours and drops nothing."""
    checked = finding.model_copy(update={"verification": verification})
    kinds = {quote.verdict for quote in verification.verdicts}
    if not may_be_misread(checked):
        # Whatever is still unchecked only repeats a quote that holds.
        return _with_status(checked, "mixed") if {"confirmed", "unchecked"} <= kinds else checked
    if _values_agree(checked):
        return _refuted(checked, MISREAD)
    if verification.status == "refuted":
        # OCR and a model differ, and neither is proof against the other.
        checked = _with_status(checked, "mixed" if "corrected" in kinds else "unverified")
    return as_possible_misread(checked)


def _values_agree(finding: Finding) -> bool:
    quotes = list(zip(finding.evidence, finding.verification.verdicts, strict=True))
    actual = [said.actual_text if said.verdict == "corrected" else None for _, said in quotes]
    quoted = [quote.source_text for quote, _ in quotes]
    return any(actual) and agree_once_corrected(quoted, [a or q for a, q in zip(actual, quoted, strict=True)])


def _with_status(finding: Finding, status: str) -> Finding:
    return finding.model_copy(
        update={"verification": finding.verification.model_copy(update={"status": status})}
    )


def _refuted(finding: Finding, reason: str) -> SuppressedFinding:
    comment = _corrections(finding) + (" So corrected, the values agree." if reason == MISREAD else "")
    # A moderator can restore it, and it must not come back as a fact.
    doubted = _with_status(finding, "refuted").model_copy(
        update={"confidence_score": min(finding.confidence_score, DOUBTFUL)}
    )
    return doubted.suppress(Suppression(by="verifier", reason=reason, comment=comment))


def _corrections(finding: Finding) -> str:
    sentences = []
    for quote, said in zip(finding.evidence, finding.verification.verdicts, strict=True):
        sheet = quote.sheet_name
        if said.verdict == "corrected":
            sentences.append(f"{sheet} reads “{said.actual_text}”, not “{quote.source_text}”.")
        elif said.verdict == "not_found":
            sentences.append(f"“{quote.source_text}” was not found on {sheet}.")
    return " ".join(dict.fromkeys(sentences))
