from collections.abc import Iterator

from pipeline.assertion import Assertion
from pipeline.drawing_set import DrawingSet


def assertions(drawings: DrawingSet) -> Iterator[Assertion]:
    yield from ()
