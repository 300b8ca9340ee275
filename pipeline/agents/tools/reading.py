"""The tools that give words."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, zip_longest

from pydantic import Field

from pipeline.agents.contents.index import contents_of, within
from pipeline.agents.contents.names import called
from pipeline.agents.contents.parts import Entry, counted_once
from pipeline.agents.showing import Json, ModelInput
from pipeline.agents.tools.tool import AtPlace, Refusal, Tool, note_look, place_name, sheet_named
from pipeline.agents.untrusted import Words
from pipeline.facts.table import facts_of
from pipeline.link.manual import manual_of
from pipeline.model.drawing_set import DrawingSet
from pipeline.model.page import PageRef
from pipeline.model.sheet import Sheet
from pipeline.model.values.compare import plain
from pipeline.model.values.marks import mark_key, series_of

#: Tokens of one result.
MOST_FOUND, MOST_READ = 1200, 3500
#: A larger share of a page is no logo, and may hold a pasted table.
MOSTLY_PICTURE = 0.2
SHEETS_A_PAGE = 200
#: Places of one mark that are looked up on each sheet.
MOST_ON_A_SHEET = 6


class Search(Tool):
    """Notes, table rows and labels anywhere in the set that have all of a few words."""

    name = "search"
    words: Words
    sheet: Words = Field("", description="Only sheets whose number starts so.")

    def run(self, shown: ModelInput) -> Json:
        drawings = shown.context.drawings
        on = {ref for ref, name in called(drawings).items() if _bare(name).startswith(_bare(self.sheet))}
        if not on:
            raise Refusal("No sheet's number starts so. `sheets` lists them.")
        found, whole = contents_of(drawings).search(self.words, on)
        note_look(shown, f"Searched for “{self.words}”: {len(found) if whole else 0} found")
        result = _listed(
            shown, _sheets_in_turn(found) if whole else found, MOST_FOUND if whole else MOST_FOUND / 3
        )
        if whole and found:
            return result
        unread = [s.name for s in drawings.sheets if s.ref in on and (s.failure or _not_read(s))][:20]
        note = "Nothing has all the words." + " These have some." * bool(found)
        return {"note": note, **result, **({"sheets_not_wholly_read": unread} if unread else {})}


class Sheets(Tool):
    """Lists the set's sheets, or one sheet's views, tables and notes."""

    name = "sheets"
    sheet: Words = ""
    page: int = Field(1, ge=1)

    def run(self, shown: ModelInput) -> Json:
        drawings = shown.context.drawings
        if self.sheet:
            sheet = sheet_named(shown, self.sheet)
            note_look(shown, f"Listed what is on {sheet.name}", sheet)
            parts = contents_of(drawings).parts(sheet.ref)
            listed = [[part.kind, part.name, [round(edge) for edge in part.box]] for part in parts]
            title = sheet.title or _sections(drawings).get(sheet.ref)
            return {"sheet": called(drawings)[sheet.ref], "title": title, "parts": listed[:SHEETS_A_PAGE]}
        note_look(shown, "Listed the sheets")
        names, start = list(_named(drawings)), SHEETS_A_PAGE * (self.page - 1)
        more = {"next_page": self.page + 1} if len(names) > start + SHEETS_A_PAGE else {}
        return {"sheets": names[start : start + SHEETS_A_PAGE], **more}


class Read(AtPlace):
    """The words of a view, a table with its headings, a block of notes, a box, or a whole sheet."""

    name = "read"
    page: int = Field(1, ge=1)

    def run(self, shown: ModelInput) -> Json:
        sheet, part, box = self.place(shown)
        note_look(shown, f"Read {place_name(sheet, part, box)}", sheet, box)
        everything = contents_of(shown.context.drawings).entries(sheet.ref)
        entries = part.entries if part else [entry for entry in everything if box.touches(entry.box)]
        return read_out(shown, sheet, entries, self.page, every=bool(self.box))


class Facts(Tool):
    """All that the set says of one mark, room, panel or circuit: its rows, tags and notes."""

    name = "facts"
    thing: Words = Field(description="EF-1, 101A")

    def run(self, shown: ModelInput) -> Json:
        drawings = shown.context.drawings
        contents, table = contents_of(drawings), facts_of(drawings)
        facts = table.about(mark_key(self.thing)) or table.about(plain(self.thing))
        note_look(shown, f"Looked up all about {self.thing}")
        places = defaultdict(list)
        for fact in sorted(facts, key=lambda fact: fact.source.kind not in ("table", "panel")):
            places[fact.sheet.ref].append(fact.name.box)
        boxes = (
            (ref, box) for ref, own in places.items() for box in list(dict.fromkeys(own))[:MOST_ON_A_SHEET]
        )
        named = filter(None, (contents.entry_at(ref, box) for ref, box in boxes))
        mentions, whole = contents.search(self.thing)
        entries = _sheets_in_turn(list(dict.fromkeys((*named, *(mentions if whole else ())))))
        tagged = Counter(
            sheet for sheet, _ in {(f.sheet.name, f.name.box) for f in facts if f.source.kind == "tags"}
        )
        circuits = [[f.sheet.name, f.attribute, f.value] for f in facts if f.source.kind == "panel"][:20]
        scheduled = any(fact.source.kind == "table" for fact in facts)
        fellows = [] if scheduled else _rows_of_series(drawings, self.thing)
        if not entries and not circuits and not fellows:
            raise Refusal("Nothing has that mark. Try `search`.")
        more = {
            "tags_by_sheet": dict(sorted(tagged.items())),
            "panel": circuits,
            "no_row_but_its_series_has": fellows and _listed(shown, fellows, MOST_FOUND),
        }
        return _listed(shown, entries, 2 * MOST_FOUND) | {name: each for name, each in more.items() if each}


def read_out(
    shown: ModelInput, sheet: Sheet, entries: Sequence[Entry], page: int = 1, every: bool = False
) -> Json:
    distinct = list(entries) if every else [entry for entry, _ in counted_once(entries)]
    pages: list[set[Entry]] = [set()]
    load = 0.0
    for entry in distinct:
        if pages[-1] and load + entry.tokens > MOST_READ:
            pages.append(set())
            load = 0
        pages[-1].add(entry)
        load += entry.tokens
    if page > len(pages):
        raise Refusal(f"It has only {len(pages)} pages.")
    said = {(entry.part, entry.text) for entry in pages[page - 1]}
    own = [e for e in entries if e in pages[page - 1] or (not every and (e.part, e.text) in said)]
    more = {"next_page": page + 1 if page < len(pages) else None, "not_read": _not_read(sheet)[:3]}
    return {"areas": shown.listing(own, every=every), **{name: each for name, each in more.items() if each}}


def _rows_of_series(drawings: DrawingSet, mark: str) -> list[Entry]:
    """What the schedules do have, where they lack a mark: EF-1 and EF-2 for EF-9."""
    table, series = facts_of(drawings), series_of(mark)
    tables = (source for source in table.sources if series and source.kind == "table")
    columns = (column for source in tables for column in table.columns(source).values())
    facts = (own[0] for column in columns for thing, own in column.items() if series_of(thing) == series)
    places = dict.fromkeys((fact.sheet.ref, fact.name.box) for fact in facts)
    rows = filter(None, (contents_of(drawings).entry_at(ref, box) for ref, box in places))
    return _sheets_in_turn(list(dict.fromkeys(rows)))


def _not_read(sheet: Sheet) -> list[str]:
    pictured = sum(box.area for box in sheet.illustrations) > MOSTLY_PICTURE * sheet.width * sheet.height
    backdrop = ["Much of it is a picture, whose own words are not listed. Take a `picture` to see them."]
    return [*dict.fromkeys(part.reason for part in sheet.unread), *(backdrop if pictured else [])]


def _listed(shown: ModelInput, entries: Sequence[Entry], tokens: float) -> Json:
    distinct = [entry for entry, _ in counted_once(entries)]
    kept = within(distinct, tokens) or distinct[:1]
    said = {(entry.ref, entry.part, entry.text) for entry in kept}
    left = Counter(called(shown.context.drawings)[entry.ref] for entry in distinct[len(kept) :])
    areas = shown.listing(entry for entry in entries if (entry.ref, entry.part, entry.text) in said)
    return {"areas": areas, **({"more_by_sheet": dict(left.most_common(12))} if left else {})}


def _sheets_in_turn(entries: Sequence[Entry]) -> list[Entry]:
    """Each wording once before any is repeated, so that one sheet or one label cannot fill the result."""
    by_sheet = defaultdict(list)
    for entry in entries:
        by_sheet[entry.ref].append(entry)
    dealt = [entry for entry in chain.from_iterable(zip_longest(*by_sheet.values())) if entry]
    firsts = {entry.text: entry for entry in reversed(dealt)}
    return sorted(dealt, key=lambda entry: firsts[entry.text] is not entry)


def _bare(name: str) -> str:
    return name.casefold().replace("-", "").replace(" ", "")


def _sections(drawings: DrawingSet) -> dict[PageRef, str]:
    return {page.ref: f"section {s.name}" for s in manual_of(drawings).sections for page in s.pages}


def _named(drawings: DrawingSet) -> Iterator[str]:
    """A section of the specification takes one line, however many pages it has."""
    names, sections = called(drawings), _sections(drawings)
    for sheet in drawings.sheets:
        if not sheet.spec:
            title = "could not be read" if sheet.failure else sheet.title
            yield f"{names[sheet.ref]}: {title}" if title else names[sheet.ref]
    for (_, section), pages in groupby(drawings.specification, lambda s: (s.ref.file, sections.get(s.ref))):
        first, *rest = pages
        to = f" (to p. {rest[-1].ref.page})" if rest else ""
        yield f"{names[first.ref]}{to}: {section or 'specification'}"
