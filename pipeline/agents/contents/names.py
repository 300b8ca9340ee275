"""The name by which a model asks for each page."""

from collections import Counter

from pipeline.model.drawing_set import DrawingSet, once_a_set
from pipeline.model.page import PageRef


@once_a_set
def called(drawings: DrawingSet) -> dict[PageRef, str]:
    """Where pages share a number, `A101 #2` is the second."""
    uses: Counter[str] = Counter()
    names = {}
    for sheet in drawings.sheets:
        # A model's words arrive with single spaces, whatever a file's name has.
        name = " ".join(sheet.name.split())
        uses[name] += 1
        names[sheet.ref] = f"{name} #{uses[name]}" if uses[name] > 1 else name
    return names
