"""The bookmarks of a joined PDF: ours, and then those that its files had. For helpers only."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import pymupdf

from pipeline.model.geometry import Box
from pipeline.pdf.mark_names import MarkName
from pipeline.pdf.marks import Bookmark
from pipeline.pdf.page_frame import pdf_numbers

ORIGINALS = "Original bookmarks"
#: Points of drawing that a bookmark shows on each side of its mark.
MARGIN = 200
#: Of a file's own bookmarks: how many are kept for each page, and how many letters of each.
MOST_A_PAGE, LONGEST = 20, 200


def bookmarks_of(document: pymupdf.Document, name: str, pages: range, first: int) -> list[Bookmark]:
    """The file's own, under its name. `first` is where the pages begin in the joined file.

    They lead to whole pages, so those of a single page would say nothing.
    """
    try:
        listed = document.get_toc()[: MOST_A_PAGE * len(pages)] if len(pages) > 1 else []
    except Exception:
        # A broken outline must not cost the file its links.
        return []
    kept: list[Bookmark] = []
    for level, title, page in reversed(listed):
        # Bytes that are no text come as surrogates, which cannot be written.
        words = title[:LONGEST].encode(errors="replace").decode()
        if page - 1 in pages:
            kept.append(Bookmark(level + 2, words, first + pages.index(page - 1)))
        elif kept and kept[-1].level > level + 2:
            # A heading with no page of its own leads where its first entry does.
            kept.append(Bookmark(level + 2, words, kept[-1].page))
    return [Bookmark(2, name, first), *reversed(kept)] if kept else []


def set_bookmarks(
    joined: pymupdf.Document,
    ours: Sequence[Bookmark],
    theirs: Sequence[Bookmark],
    marks: Mapping[MarkName, Box],
) -> None:
    """`marks` are in the file's coordinates."""
    entries = [*ours, Bookmark(1, ORIGINALS, theirs[0].page), *theirs] if theirs else ours
    joined.set_toc([[entry.level, entry.title, entry.page] for entry in entries], collapse=2)
    for entry, xref in zip(entries, joined.get_outline_xrefs(), strict=True):
        mark = marks.get(entry.mark) if entry.mark else None
        view = f"/FitR {pdf_numbers(mark.grown(MARGIN), 1)}" if mark else "/Fit"
        joined.xref_set_key(xref, "A", f"<</S/GoTo/D[{joined.page_xref(entry.page - 1)} 0 R{view}]>>")
