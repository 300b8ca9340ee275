"""Every check, in the order that `coverage` lists them."""

from pipeline.checks import code, datums, electrical, members, notes, schedules, tags
from pipeline.checks.check import Check
from pipeline.checks.references import (
    index_duplicate,
    index_missing_sheet,
    index_revision,
    index_title,
    index_unlisted_sheet,
    reference_detail,
    reference_sheet,
    reference_subject,
    text_placeholder,
)

CHECKS: tuple[Check, ...] = (
    index_missing_sheet.CHECK,
    index_unlisted_sheet.CHECK,
    index_title.CHECK,
    index_duplicate.CHECK,
    index_revision.CHECK,
    reference_sheet.CHECK,
    reference_detail.CHECK,
    reference_subject.CHECK,
    text_placeholder.CHECK,
    *tags.CHECKS,
    *schedules.CHECKS,
    *datums.CHECKS,
    *members.CHECKS,
    *electrical.CHECKS,
    *notes.CHECKS,
    *code.CHECKS,
)
