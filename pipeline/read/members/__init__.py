from pipeline.read.reading import Reading


def read_members(reading: Reading) -> None:
    """Adds them to `reading.sheet`."""
