"""Reads what a drawing is measured from."""

from pipeline.read.datums.grids import read_grids
from pipeline.read.reading import Reading


def read_datums(reading: Reading) -> None:
    """Adds them to `reading.sheet`."""
    reading.sheet.grids = read_grids(reading)
