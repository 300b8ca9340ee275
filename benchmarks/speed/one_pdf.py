"""A set of many files as one."""

from pathlib import Path

import pymupdf


def as_one_pdf(folder: Path) -> Path:
    """A PDF beside `folder` with the pages of all its PDFs, made if it is not there."""
    target = folder.with_name(f"{folder.name}-as-one.pdf")
    if not target.exists():
        draft = target.with_suffix(".part")
        with pymupdf.open() as whole:
            for path in sorted(folder.glob("*.pdf")):
                with pymupdf.open(path) as part:
                    whole.insert_pdf(part)
            whole.save(draft)
        draft.rename(target)
    return target
