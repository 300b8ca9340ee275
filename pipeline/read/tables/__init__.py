from pipeline.read.reading import Reading


def read_tables(reading: Reading) -> None:
    """Adds them to `reading.sheet`."""
