"""Every check, in the order that `coverage` lists them."""

from pipeline.checks.check import Check

CHECKS: tuple[Check, ...] = ()
