"""Every check, in the order that `coverage` lists them."""

from pipeline.checks.check import Check
from pipeline.checks.references import reference_detail, reference_sheet, reference_subject

CHECKS: tuple[Check, ...] = (
    reference_sheet.CHECK,
    reference_detail.CHECK,
    reference_subject.CHECK,
)
