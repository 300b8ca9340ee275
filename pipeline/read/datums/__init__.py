from pipeline.read.reading import Reading


def read_datums(reading: Reading) -> None:
    """Adds them to `reading.sheet`."""
