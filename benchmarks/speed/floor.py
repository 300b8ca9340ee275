"""The floor: one process that reads every page's characters and paths, and does nothing with them."""

import sys
from pathlib import Path

import pymupdf


def main() -> None:
    given = Path(sys.argv[1])
    for path in [given] if given.is_file() else sorted(given.rglob("*.[pP][dD][fF]")):
        with pymupdf.open(path) as document:
            for page in document:
                page.get_text("rawdict", flags=pymupdf.TEXTFLAGS_RAWDICT & ~pymupdf.TEXT_PRESERVE_IMAGES)
                page.get_cdrawings()


if __name__ == "__main__":
    main()
