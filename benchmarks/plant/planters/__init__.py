"""To measure another check, write a `Planter` for it and list it here."""

from functools import partial

from benchmarks.plant.defect import Planter
from benchmarks.plant.planters import (
    code,
    datums,
    electrical,
    index,
    members,
    notes,
    placeholder,
    reference,
    schedules,
    tags,
)

PLANTERS: tuple[Planter, ...] = (
    index.missing_sheet,
    index.unlisted_sheet,
    index.other_title,
    index.repeated_row,
    index.repeated_sheet,
    index.stale_revision,
    # Apart, or a set's many bubbles would crowd out its few notes.
    partial(reference.absent_sheet, form="bubble"),
    partial(reference.absent_sheet, form="note"),
    partial(reference.absent_view, form="bubble"),
    partial(reference.absent_view, form="note"),
    reference.empty_bubble,
    reference.other_subject,
    placeholder.unfilled_tag,
    placeholder.undecided_value,
    placeholder.template_words,
    *tags.PLANTERS,
    *schedules.PLANTERS,
    *datums.PLANTERS,
    *members.PLANTERS,
    *electrical.PLANTERS,
    *notes.PLANTERS,
    *code.PLANTERS,
)
