"""What is labelled outside the building, and what stands on a fixture. A label is too rough for a finding."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from math import isinf
from typing import NamedTuple

from pipeline.checks.geometry.labelled import Labelled
from pipeline.model.geometry import Box
from pipeline.model.parts.walls import Upright
from pipeline.plans.frames import Frames, PlacedPlan
from pipeline.plans.pairs import architects_under
from pipeline.plans.rooms import faces_around, walls_of

# In inches.
#: Farther than this from the architect's plan is another part of the building or the site.
BESIDE = 72
#: How far from every wall a leader must end to be clearly outside.
CLEAR = 24
#: How near to a fixture's place a thing stands in it: about half of a small basin.
IN_FIXTURE = 6

#: Points. A label may stand this far from its thing, on a leader that was not followed.
ASIDE = 72

#: A plumber's other risers may be the fixture's own drain, vent or supply.
_SERVES_NO_FIXTURE = re.compile(r"(?<![A-Z])(?:STORM|ST|SD|RD|OD|RWL|RWC|RAIN\w*|GAS|G)\b").search


class Stray(NamedTuple):
    thing: Labelled
    #: The plan whose walls it is outside.
    architect: PlacedPlan


def outside(things: Sequence[Labelled], placed: PlacedPlan, frames: Frames) -> Iterator[Stray]:
    """Those in the open on the architect's plan, and on their own, which may show more of the building."""
    architects = architects_under(placed, frames) if things else []
    walled = [(each, walls) for each in architects if (walls := walls_of(each.plan, each.matrix))]
    if not walled:
        return
    walls, own = [wall for _, some in walled for wall in some], walls_of(placed.plan, placed.matrix)
    for thing in things:
        clear = CLEAR if thing.led else max(CLEAR, ASIDE * placed.matrix.scale)
        beside = (each for each, _ in walled if each.extent.grown(BESIDE + clear).holds(thing.box))
        in_the_open = open_sides(thing.box, walls) >= 3 and open_sides(thing.box, own) >= 2
        if in_the_open and all(w.gap(thing.box) > clear for w in walls) and (architect := next(beside, None)):
            yield Stray(thing, architect)


def open_sides(place: Box, walls: Sequence[Box]) -> int:
    return sum(map(isinf, faces_around(place, walls)))


def fixture_under(thing: Upright, placed: PlacedPlan, fixtures: Sequence[Labelled]) -> Labelled | None:
    """Of the frame's `fixtures`, another plan's. On its own plan, a tag is simply put where it fits."""
    words = thing.label.text.upper() if thing.label else ""
    if thing.kind == "pipe" and placed.plan.trade != "Fire protection" and not _SERVES_NO_FIXTURE(words):
        return None
    reach = placed.matrix.box(thing.box).grown(IN_FIXTURE)
    others = (each for each in fixtures if each.on.plan is not placed.plan)
    return next((each for each in others if each.kind == "plumbing fixture" and reach.holds(each.box)), None)
