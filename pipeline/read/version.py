"""The version of the reader, which nobody has to remember to raise."""

from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

_PIPELINE = Path(__file__).parents[1]
#: They parse the pages, and hold the models for OCR.
_LIBRARIES = ("pymupdf", "rapidocr")


@cache
def reader_version() -> str:
    """A hash of the pipeline's source and of its libraries' versions."""
    found = sha256(" ".join(map(version, _LIBRARIES)).encode())
    for path in sorted(_PIPELINE.rglob("*.py")):
        found.update(path.read_bytes())
    return found.hexdigest()
