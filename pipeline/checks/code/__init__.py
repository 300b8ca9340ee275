from pipeline.checks.check import Check

CHECKS: tuple[Check, ...] = ()
