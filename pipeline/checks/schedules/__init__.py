from pipeline.checks.check import Check
from pipeline.checks.schedules import keynote_undefined, schedule_duplicate

CHECKS: tuple[Check, ...] = (schedule_duplicate.CHECK, keynote_undefined.CHECK)
