"""Small sheets, and quotes as a model gives them."""

from pipeline.sample import kit


def small(number, title):
    return kit.sheet(number, title, size=(1224, 792), fields={})


def quote(data, words, sheet=None, text=None):
    """Of the first line that holds `words`, as a model gives it."""
    lines = (line for area in data["areas"] if sheet in (None, area["sheet"]) for line in area["lines"])
    line = next(line for line in lines if words in line[3])
    return {"text": text or line[3], "lines": [line[0]]}
