"""The links that the viewer and the marked-up set give to callouts and to the rows of sheet indexes."""

from collections.abc import Iterator

from pipeline.checks.references.targets import Pointer, pointers, views_called
from pipeline.model.drawing_set import DrawingSet
from pipeline.model.geometry import union
from pipeline.model.page import PageRef
from pipeline.model.sheet import Sheet
from pipeline.model.sheet_link import Link, SheetLinks


def links_of(drawings: DrawingSet) -> SheetLinks:
    """Every page is in it."""
    links: dict[PageRef, list[Link]] = {sheet.ref: [] for sheet in drawings.pages}
    for pointer in pointers(drawings):
        links[pointer.source.ref] += _links(pointer)
    for sheet in drawings.pages:
        links[sheet.ref] += _index_links(sheet, drawings)
    return links


def _links(pointer: Pointer) -> Iterator[Link]:
    callout = pointer.callout
    if callout.empty or not pointer.targets:
        return
    label = "/".join(filter(None, (callout.view, callout.sheet or pointer.source.number)))
    if views := views_called(pointer):
        sheet, view = views[0]
        title = union(quote.box for quote in (view.id, view.title) if quote)
        yield Link(callout.quote.box, f"{label} {view.title.text}", sheet.ref, view.box, title)
    elif (target := pointer.targets[0]) is not pointer.source:
        yield Link(callout.quote.box, f"{label} {target.title or ''}".strip(), target.ref)


def _index_links(sheet: Sheet, drawings: DrawingSet) -> Iterator[Link]:
    for row in (row for index in sheet.indexes for row in index.rows):
        for target in drawings.find(row.number.text)[:1]:
            if target is not sheet:
                yield Link(row.number.box, f"{target.name} {target.title or ''}".strip(), target.ref)
