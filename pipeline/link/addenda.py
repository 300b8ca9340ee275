"""Links each item of an addendum to its sheets, views and sections."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from pipeline.link.manual import manual_of
from pipeline.model.addenda import AddendumItem, ItemLink
from pipeline.model.drawing_set import DrawingSet, once_a_set
from pipeline.model.evidence import cite
from pipeline.model.finding import Evidence
from pipeline.model.geometry import union
from pipeline.model.page import Quote
from pipeline.model.sheet import Sheet
from pipeline.model.sheet_number import DISCIPLINES, discipline_of, folded, prefix_of, spelling
from pipeline.model.trades import DIVISIONS, division_of
from pipeline.model.values.marks import marks_named
from pipeline.read.letters.items import Item, items_of
from pipeline.read.letters.targets import Target, leads_with_target, targets_in

#: The schedules whose marks name one thing in the whole set.
_SCHEDULES = ("door", "window", "equipment", "luminaire", "structural")


def addendum_items(drawings: DrawingSet) -> Iterator[AddendumItem]:
    def order(name: str) -> str:
        return re.sub(r"\d+", lambda digits: digits[0].zfill(4), name)

    for letter in sorted(drawings.letters, key=lambda letter: order(letter.name)):
        for item in items_of(letter):
            links = _links(item, drawings) or _by_mark(item.text, drawings)
            yield AddendumItem(
                addendum=letter.name,
                label=item.label,
                attached=item.attached,
                headings=item.headings,
                text=item.text,
                trade=_trade(item, links),
                places=tuple(_places(item)),
                links=tuple(links),
            )


def _places(item: Item) -> Iterator[Evidence]:
    for _, run in groupby(item.lines, key=lambda line: line.page.ref):
        lines = list(run)
        quote = Quote(lines[0].text, union(line.box for line in lines), lines[0].pieces[0].read_by)
        yield cite(lines[0].page, quote, "addendum")


def _links(item: Item, drawings: DrawingSet) -> list[ItemLink]:
    """A heading's targets hold for all under it, up to words that lead with their own."""
    links: list[ItemLink] = []
    for words in (*item.headings, item.text):
        targets = targets_in(words)
        above = {link.number for link in links if link.kind == "sheet"}
        if len(above) == 1:
            targets = [target._replace(number=target.number or min(above)) for target in targets]
        own = [link for target in targets for link in _resolved(target, drawings)]
        links = own if own and leads_with_target(words) else [*links, *own]
    with_views = {link.number for link in links if link.view}
    return list(dict.fromkeys(link for link in links if link.view or link.number not in with_views))


def _resolved(target: Target, drawings: DrawingSet) -> list[ItemLink]:
    if not target.number:
        return []
    if target.kind == "section":
        found = [
            ItemLink(
                kind="section",
                number=section.key,
                title=section.title and section.title.text,
                file=section.pages[0].ref.file,
                pages=tuple(page.ref.page for page in section.pages),
            )
            for section in manual_of(drawings).sections
            if section.key == target.number
        ]
    else:
        found = [_on(sheet, target.view) for sheet in _sheets(target, drawings)]
    if found or target.bare:
        return found
    return [ItemLink(kind=target.kind, number=target.number, view=target.view)]


def _sheets(target: Target, drawings: DrawingSet) -> list[Sheet]:
    sheets = drawings.find(target.number)
    if target.bare:
        return [sheet for sheet in sheets if spelling(sheet.name) == spelling(target.number)]
    last = drawings.find(target.through) if target.through else []
    if not (sheets and last):
        return sheets or last
    order = [sheet.ref for sheet in drawings.sheets]
    between = drawings.sheets[order.index(sheets[0].ref) : order.index(last[-1].ref) + 1]
    ends = {prefix_of(sheets[0].name), prefix_of(last[0].name)}
    return [sheet for sheet in between if prefix_of(sheet.name) in ends] or [*sheets, *last]


def _on(sheet: Sheet, view: str | None = None) -> ItemLink:
    wanted = folded(view or "").lstrip("0")
    drawn = next((v for v in sheet.views if view and v.id and folded(v.id.text).lstrip("0") == wanted), None)
    return ItemLink(
        kind="sheet",
        number=sheet.name,
        title=sheet.title,
        view=view,
        file=sheet.ref.file,
        pages=(sheet.ref.page,),
        box=union([drawn.box, drawn.extent or drawn.box]).rounded() if drawn else None,
    )


def _by_mark(text: str, drawings: DrawingSet) -> list[ItemLink]:
    return [link for mark in marks_named(text) for link in _scheduled(drawings).get(folded(mark), ())]


@once_a_set
def _scheduled(drawings: DrawingSet) -> dict[str, list[ItemLink]]:
    """The rows that each mark has. An electrician's schedule of connections gives way to its own."""
    rows: dict[str, dict[str, ItemLink]] = {}
    for sheet in (sheet for sheet in drawings.sheets if sheet.number):
        for table in (table for table in sheet.tables if table.kind in _SCHEDULES):
            for row in table.rows:
                if mark := table.cell(row, "mark"):
                    link = _on(sheet).model_copy(update={"mark": mark.text, "box": row.box.rounded()})
                    rows.setdefault(folded(mark.text), {}).setdefault(sheet.name, link)
    return {
        mark: [link for name, link in found.items() if discipline_of(name) != "Electrical"]
        or [*found.values()]
        for mark, found in rows.items()
    }


def _trade(item: Item, links: Sequence[ItemLink]) -> str:
    """Its section's. An engineer's sheet says more of the trade than a word does, and an architect's less."""
    sections = [link.number[:2] for link in links if link.kind == "section"]
    if division := next((one for one in sections if one in DIVISIONS and one != "00"), None):
        return division
    discipline = next(
        (discipline_of(link.number, link.title) for link in links if link.kind == "sheet"), None
    )
    if discipline is None:
        headed = " ".join(item.headings).lower()
        discipline = next((name for name in DISCIPLINES.values() if name.lower() in headed), None)
    engineered = discipline in ("Mechanical", "Electrical", "Plumbing", "Fire protection")
    return division_of("" if engineered else " ".join([item.text, *reversed(item.headings)]), discipline)
