from pipeline.checks.check import Check
from pipeline.checks.tags import room_name, schedule_value, tag_unplaced, tag_unscheduled

CHECKS: tuple[Check, ...] = (tag_unscheduled.CHECK, tag_unplaced.CHECK, schedule_value.CHECK, room_name.CHECK)
