from pipeline.checks.check import Check
from pipeline.checks.notes import note_value, spec_section

CHECKS: tuple[Check, ...] = (note_value.CHECK, spec_section.CHECK)
