"""Checks of what a building is measured from."""

from pipeline.checks.check import Check
from pipeline.checks.datums import grid_spacing, level_elevation

CHECKS: tuple[Check, ...] = (level_elevation.CHECK, grid_spacing.CHECK)
