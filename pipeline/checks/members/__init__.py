from pipeline.checks.check import Check
from pipeline.checks.members import member_size

CHECKS: tuple[Check, ...] = (member_size.CHECK,)
