"""Which finding of one issue is which finding of the next."""

from __future__ import annotations

from collections.abc import Sequence

from pipeline.finding import Finding
from pipeline.reissue.absence import lacking_sheets
from pipeline.rerun.matching import fingerprints
from pipeline.sheet_number import folded


def earlier_selves(found: Sequence[Finding], earlier: Sequence[Finding]) -> dict[Finding, list[Finding]]:
    """By fingerprint. Those left over are joined where they plainly tell of one fault."""
    prints = [(old, fingerprints(old)) for old in earlier]
    selves = {new: [old for old, own in prints if own & fingerprints(new)] for new in found}
    matched = {old for olds in selves.values() for old in olds}
    left = [old for old in earlier if old not in matched]
    return {new: olds or [old for old in left if _one_fault(old, new)] for new, olds in selves.items()}


def _one_fault(old: Finding, new: Finding) -> bool:
    if _sheet_faults(old) & _sheet_faults(new):
        return True
    if old.check != new.check or not (old.evidence and new.evidence):
        return False
    fewer, more = sorted((_quoted(old), _quoted(new)), key=len)
    # Asked twice, a model names the subject in other words, and may quote one place more.
    return fewer == more or (new.model is not None and len(fewer) > 1 and fewer < more)


def _sheet_faults(finding: Finding) -> set[tuple[str, str]]:
    """Which check tells of a bad sheet number or callout depends on what else is drawn."""
    if finding.check in ("reference.detail", "reference.subject") and finding.location:
        return {("view", finding.location.upper())}
    titled = [quote for quote in finding.evidence if quote.sheet == finding.location]
    repeated = finding.check == "index.revision" and len({(q.file, q.page) for q in titled}) > 1
    if repeated or finding.check == "index.duplicate":
        return {("repeated", folded(finding.location))}
    return {("lacking", number) for number in lacking_sheets(finding)}


def _quoted(finding: Finding) -> set[tuple[str, str]]:
    return {(folded(quote.sheet or ""), quote.source_text) for quote in finding.evidence}
