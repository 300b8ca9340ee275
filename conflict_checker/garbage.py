"""A read set is millions of small objects that live to the end, so looking through them finds no garbage."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager

#: New objects between two looks for garbage. Python's own figure is 700.
OBJECTS_A_COLLECTION = 200_000
#: Such looks before one at what outlived them. Python's own figure is 10.
COLLECTIONS_A_SECOND_LOOK = 100


def collect_seldom() -> None:
    gc.set_threshold(OBJECTS_A_COLLECTION, COLLECTIONS_A_SECOND_LOOK)


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """For a command that reads one set, and ends."""
    usual = gc.get_threshold()
    collect_seldom()
    # Python looks through them all several more times as it exits.
    atexit.register(gc.freeze)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
