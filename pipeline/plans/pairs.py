"""Which plans show a floor as it will be built, and which of the architect's each consultant drew on."""

from __future__ import annotations

import re
from functools import lru_cache

from pipeline.plans.floors import FloorPlan
from pipeline.plans.frames import Frames, PlacedPlan

ARCHITECT = "Architectural"
#: The trades that draw on the architect's walls. An engineer's framing plan draws its own.
ON_BACKGROUNDS = frozenset(
    {"Mechanical", "Plumbing", "Electrical", "Fire protection", "Fire alarm", "Telecommunications"}
)
#: A floor that is split at match lines has several plans. No more than this are held against one.
MOST_PLANS = 4
#: An architect's plan adds nothing if this share of what it covers is on an earlier one.
COVERED = 0.6

_OTHER_THAN_ROOMS = re.compile(
    r"\bDEMO|\bEXISTING\b|\bREMOVALS?\b|\bROOF|\bUNDER ?-?(?:SLAB|FLOOR|GROUND)|\bBELOW\b|\bCRAWL|\bATTIC"
    r"|\bALTERNATE|\bOPTION|\bPHASE|\bFUTURE"
)
_OTHER_THAN_WALLS = re.compile(r"CEILING|\bRCP\b|FOUNDATION|FOOTING|FRAMING|\bSLAB|SAFETY|\bCODE\b|EGRESS")
# Each plan is asked about by every other of its floor.
_NO_ROOMS, _NO_WALLS = (lru_cache(4096)(each.search) for each in (_OTHER_THAN_ROOMS, _OTHER_THAN_WALLS))


def shows_rooms(plan: FloorPlan) -> bool:
    """Not a roof, the ground under a slab, or another time."""
    return plan.floor != "roof" and not _NO_ROOMS(_titles(plan))


def is_floor_plan(plan: FloorPlan) -> bool:
    """Whether it is cut through the rooms, and so shows their walls and doors."""
    return shows_rooms(plan) and not _NO_WALLS(_titles(plan))


def architects_under(placed: PlacedPlan, frames: Frames) -> list[PlacedPlan]:
    """The architect's floor plans of the same part of the same floor, the chief one first."""
    own, found = placed.extent, list[PlacedPlan]()
    for other in frames.by_frame.get(placed.frame, ()):
        if other.plan.trade == ARCHITECT and is_floor_plan(other.plan):
            common = other.extent.within(own)
            covered = sum(each.extent.shared_area(common) for each in found)
            if other.extent.shared_area(own) and covered < COVERED * common.area:
                found.append(other)
    return found[:MOST_PLANS]


def _titles(plan: FloorPlan) -> str:
    return f"{plan.title} {(plan.sheet.title or '').upper() if len(plan.sheet.plans) == 1 else ''}"
