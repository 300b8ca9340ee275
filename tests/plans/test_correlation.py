"""A transform that wraps around gives a shift only up to its own size."""

import numpy as np
import pytest

from pipeline.model.edges import edges_of
from pipeline.model.geometry import Box
from pipeline.plans.correlation import FINEST, correlate

SIDE = 120


def floor(seed):
    shades, random = np.full((3 * SIDE, 3 * SIDE), 255, np.uint8), np.random.default_rng(seed)
    for y, x in random.integers(0, 3 * SIDE, (300, 2)):
        shades[y : y + 2, x : x + 20] = shades[x : x + 20, y : y + 2] = 0
    return shades


def part(shades, down=0, across=0, turns=0):
    seen = shades[SIDE + down : 2 * SIDE + down, SIDE + across : 2 * SIDE + across]
    return edges_of(np.rot90(seen, turns), Box(0, 0, SIDE, SIDE), [])


@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize(("down", "across"), [(0, 0), (70, -10), (-70, 10), (-9, -70), (9, 70)])
def test_plans_that_partly_overlap_are_placed_on_the_right_side(down, across, turns):
    found = correlate(part(floor(1), down, across, turns), [FINEST], part(floor(1)), FINEST)
    corner = [(0, 0), (SIDE, 0), (SIDE, SIDE), (0, SIDE)][turns]
    assert found.matrix.point(0, 0) == pytest.approx((corner[0] + across, corner[1] + down), abs=0.5)


def test_another_building_has_no_place():
    assert correlate(part(floor(2)), [FINEST, 2 * FINEST], part(floor(1)), FINEST) is None
