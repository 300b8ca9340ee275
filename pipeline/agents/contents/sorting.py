"""Sorts a sheet's lettering into its parts. Every line is in an entry."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence

from pipeline.agents.contents.border import Printing, printing_of
from pipeline.agents.contents.parts import Entry, Part, PartKind
from pipeline.model.geometry import Box, smallest_around, union
from pipeline.model.page import Quote, Text
from pipeline.model.parts.notes import Note
from pipeline.model.parts.tables import Table
from pipeline.model.sheet import Sheet

#: Linework that covers more of the page than this is the border's, or several views'.
LARGEST_EXTENT = 0.6
#: Letters. A longer note is listed in pieces, each ending with a sentence.
LONG_NOTE = 200
#: Letter heights between a label and its value.
LABEL_GAP = 2


def parts_of(sheet: Sheet, border: Container[Printing] = ()) -> list[Part]:
    """The views come first, in the order of the sheet's."""
    sorter = _Sorter(sheet, border)
    for table in sheet.tables:
        sorter.add_table(table)
    for note in sheet.notes:
        for lines in _pieces(note):
            sorter.add(lines, note.heading, note.view)
    for stack in _stacks(sheet, sorter.left()):
        sorter.add(stack)
    for panel in sheet.panels:
        for run in _runs([text for text in sorter.left() if panel.box.holds(text.box) and not text.angle]):
            sorter.add(run)
    for text in sorter.left():
        sorter.add((text.quote,))
    return sorter.finished()


class _Sorter:
    def __init__(self, sheet: Sheet, border: Container[Printing]) -> None:
        self._sheet, self._border = sheet, border
        self._parts = list(_views(sheet))
        self._lettering = [sheet.views[p.view].box if p.view is not None else p.box for p in self._parts]
        self._plans = [None if p.plan is None else sheet.plans[p.plan].box for p in self._parts]
        self._drawings = [part.box for part in self._parts]
        self._named: dict[tuple[PartKind, str], int] = {}
        self._taken: set[Box] = set()

    def left(self) -> list[Text]:
        return [text for text in self._sheet.texts if text.box not in self._taken]

    def add_table(self, table: Table) -> None:
        name = table.title.text if table.title else f"table {len(self._parts) + 1}"
        headings = tuple(column.heading for column in table.columns)
        self._parts.append(Part(self._sheet.ref, "table", name, table.box, headings))
        inside = [text for text in self._sheet.texts if table.box.touches(text.box)]
        for row in table.rows:
            printed = [_with_its_stop(cell, inside) if cell else None for cell in row.cells[:1]]
            printed += row.cells[1:]
            if cells := tuple(dict.fromkeys(filter(None, printed))):
                text = "|".join(cell.text if cell else "" for cell in printed).rstrip("|")
                self._put(len(self._parts) - 1, cells, text)
                # One line may print a note's number and its first words.
                whole = Quote(" ".join(cell.text for cell in cells), union(cell.box for cell in cells))
                self._taken.update(t.box for t in inside if _prints(t, whole))

    def add(self, lines: Sequence[Quote], heading: str = "", view: int | None = None) -> None:
        if all(line.box in self._taken for line in lines):
            return
        self._taken.update(line.box for line in lines)
        # A sentence that many sheets repeat is a general note, and no part of the border.
        repeated = all(printing_of(line) in self._border for line in lines) and not lines[-1].text.endswith(
            "."
        )
        at = self._part("title block", "title block") if repeated else self._home(lines[0].box, heading, view)
        self._put(at, tuple(lines), " ".join(line.text for line in lines))

    def finished(self) -> list[Part]:
        uses: Counter[str] = Counter()
        for part in self._parts:
            # A model asks for a part by its name.
            uses[name := part.name.casefold()] += 1
            part.name += f" #{uses[name]}" if uses[name] > 1 else ""
            if part.kind == "view":
                part.box = self._whole(part)
            elif part.kind != "table":
                part.box = union(entry.box for entry in part.entries)
        return self._parts

    def _whole(self, part: Part) -> Box:
        """A plan's extent is sure. That of a lone section or detail can cover a corner of it, or the page."""
        sheet = self._sheet
        page = Box(0, 0, sheet.width, sheet.height)
        view = None if part.view is None else sheet.views[part.view]
        boxes = [view.title.box] if view else []
        if part.plan is not None:
            boxes.append(sheet.plans[part.plan].box)
        else:
            boxes += [entry.box for entry in part.entries]
            boxes += (
                [view.extent]
                if view and view.extent and view.extent.area <= LARGEST_EXTENT * page.area
                else []
            )
        box = union(boxes)
        return box.grown(max(box.width, box.height) / 20).within(page)

    def _put(self, at: int, lines: tuple[Quote, ...], text: str) -> None:
        self._parts[at].entries.append(Entry(self._sheet.ref, union(q.box for q in lines), text, lines, at))

    def _home(self, box: Box, heading: str, view: int | None) -> int:
        sheet = self._sheet
        if sheet.spec:
            return self._part("notes", " ".join(["section", *(s.text for s in sheet.spec.sections[:1])]))
        if any(index.box.holds(box) for index in sheet.indexes):
            return self._part("index", "sheet index")
        if heading:
            # What stands under a view's title, such as its scale, is read as a note with that heading.
            titled = (at for at, v in enumerate(sheet.views) if _is_under(box, v.title, heading))
            if (own := next(titled, None)) is not None:
                return own
            return self._part("notes", heading)
        for at, part in enumerate(self._parts):
            if part.kind == "table" and part.box.holds(box):
                return at
        if sheet.title_block.box and sheet.title_block.box.holds(box):
            return self._part("title block", "title block")
        # A plan's outline is surer than the nearest title, by which the readers sort lettering.
        in_view = view is not None and (drawn := sheet.views[view].extent) and drawn.holds(box)
        plan = None if in_view else smallest_around(box, self._plans)
        homes = (plan, view, smallest_around(box, self._lettering), smallest_around(box, self._drawings))
        home = next((at for at in homes if at is not None), None)
        return self._part("other", "other lettering") if home is None else home

    def _part(self, kind: PartKind, name: str) -> int:
        if (kind, name) not in self._named:
            self._named[kind, name] = len(self._parts)
            self._parts.append(Part(self._sheet.ref, kind, name, Box(0, 0, 0, 0)))
        return self._named[kind, name]


def _pieces(note: Note) -> Iterator[list[Quote]]:
    lines: list[Quote] = []
    for line in note.lines:
        lines.append(line)
        if line is note.lines[-1] or (
            line.text.endswith(".") and sum(len(q.text) for q in lines) > LONG_NOTE
        ):
            yield lines
            lines = []


def _is_under(box: Box, title: Quote, heading: str) -> bool:
    return title.text == heading and title.box.gap(box) < 3 * min(title.box.width, title.box.height)


def _with_its_stop(cell: Quote, texts: Sequence[Text]) -> Quote:
    """A list's reader drops the stop after a note's number, and a quote without it would be a misquote."""
    stopped = f"{cell.text}."
    if any(t.text.partition(" ")[0] == stopped and t.box.touches(cell.box) for t in texts):
        return Quote(stopped, cell.box, cell.read_by)
    return cell


def _runs(texts: Sequence[Text]) -> Iterator[list[Quote]]:
    """Lines side by side, from the top down: a panel's `BUS AMPS` with its `400`."""
    rows: list[list[Text]] = []
    for text in sorted(texts, key=lambda text: text.box.cy):
        if not rows or text.box.cy > rows[-1][0].box.y1:
            rows.append([])
        rows[-1].append(text)
    for row in rows:
        run: list[Quote] = []
        for text in sorted(row, key=lambda text: text.box.x0):
            if run and text.box.x0 - run[-1].box.x1 > LABEL_GAP * text.size:
                yield run
                run = []
            run.append(text.quote)
        yield run


def _prints(text: Text, cell: Quote) -> bool:
    """Whether the cell has all of the line, so that nothing is lost where only the cell is listed."""
    return cell.box.holds(text.box) and text.text in cell.text


def _views(sheet: Sheet) -> Iterator[Part]:
    plans = {plan.view: at for at, plan in enumerate(sheet.plans)}
    for at, view in enumerate(sheet.views):
        box = union(filter(None, [view.box, view.title.box, view.extent if at in plans else None]))
        name = f"{view.id.text} {view.title.text}" if view.id else view.title.text
        yield Part(sheet.ref, "view", name, box, view=at, plan=plans.get(at))
    for at, plan in enumerate(sheet.plans):
        if plan.view is None:
            yield Part(sheet.ref, "view", plan.title.text, plan.box, plan=at)


def _stacks(sheet: Sheet, texts: Sequence[Text]) -> Iterator[list[Quote]]:
    """The lines of one bubble, one room's tag, or one tag with its labels, from the top down."""
    groups = [
        *([callout.quote] for callout in sheet.callouts if callout.form == "bubble"),
        *([room.name, *filter(None, [room.number]), *room.labels] for room in sheet.rooms),
        *([tag.quote, *tag.labels] for tag in sheet.tags),
    ]
    side = max(sheet.width, sheet.height, 1) / 40
    squares = defaultdict(list)
    for text in texts:
        squares[text.box.cx // side, text.box.cy // side].append(text)
    used: set[Text] = set()
    for quotes in groups:
        x0, y0, x1, y1 = (int(edge // side) for edge in union(quote.box for quote in quotes))
        near = (t for x in range(x0, x1 + 1) for y in range(y0, y1 + 1) for t in squares.get((x, y), ()))
        lines = [text for text in near if text not in used and any(_prints(text, q) for q in quotes)]
        if len(lines) > 1 and not any(line.angle for line in lines):
            used.update(lines)
            yield [line.quote for line in sorted(lines, key=lambda line: (round(line.box.cy), line.box.x0))]
