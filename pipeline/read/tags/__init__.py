from pipeline.read.reading import Reading


def read_tags(reading: Reading) -> None:
    """Adds them to `reading.sheet`."""
