from pipeline.read.reading import Reading


def read_notes(reading: Reading) -> None:
    """Adds them to `reading.sheet`."""
