"""Numbers what a model is shown, and turns the model's quotes back into places on sheets.

`ModelInput.data` is

    {"task": the brief's title,
     "areas": [{"sheet", "part", "columns", "lines": [["L1", x, y, "TEXT"], ...]}],
     "pictures": [{"picture": 1, "sheet", "shows", "box"}],
     "context": ..., "clarification": ...}

Places are points from the sheet's top left. After its text, a line may have "ocr", or a count such as "x12".
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Annotated, Any

from pydantic import BaseModel, Field

from pipeline.agents.brief import Area, Brief
from pipeline.agents.contents.index import contents_of
from pipeline.agents.contents.names import called
from pipeline.agents.contents.parts import CHARACTERS_A_TOKEN, Entry, counted_once
from pipeline.agents.context import AgentContext
from pipeline.agents.drawing import pngs_of
from pipeline.agents.pictures import Picture, pictures_of
from pipeline.agents.spelling import spelled
from pipeline.agents.untrusted import OR_NONE, Words
from pipeline.model.evidence import cite
from pipeline.model.finding import Evidence, Look
from pipeline.model.geometry import Box, union
from pipeline.model.page import PageRef, Quote

#: What no start exceeds, whatever its brief holds. Planners keep well under both.
MOST_LINES = 6000
MOST_PICTURES = 16
#: How far apart the lines of one quote may stand, in letter heights.
LINE_GAP = 3
Json = dict[str, Any]


class Frame(BaseModel):
    """In thousandths of the picture's width and height."""

    # Named, because some models give the four numbers of a box with y first.
    left: float
    top: float
    right: float
    bottom: float


class Quoted(BaseModel):
    """Words copied from a sheet. Give `lines` where they are listed, and else `picture` and `box`."""

    text: Words = Field("", description="The words exactly as printed, with nothing added or left out.")
    lines: list[str] = Field([], description="The id of its line, or of the adjoining lines it runs over.")
    picture: Annotated[int | None, OR_NONE] = Field(None, description="The picture's number, from 1.")
    box: Annotated[Frame | None, OR_NONE] = None
    role: Words = Field("", description="What this is, in a few words: door schedule, plan note.")


@dataclass
class ModelInput:
    """All that one conversation has been shown. A line keeps its id however often it is listed."""

    context: AgentContext
    data: Json = field(default_factory=dict)
    #: By id.
    lines: dict[str, Entry] = field(default_factory=dict)
    #: Where each picture is taken. Picture 1 is the first.
    frames: list[Picture] = field(default_factory=list)
    #: What its tools were asked for.
    looks: list[Look] = field(default_factory=list)
    _ids: dict[Entry, str] = field(default_factory=dict)

    def tokens(self) -> int:
        """About how many the data and pictures take. Renders nothing."""
        return tokens_in(self.data, self.frames)

    @property
    def pictures(self) -> list[bytes]:
        """PNGs. Raises PdfFailure."""
        return pngs_of(self.context, self.frames)

    def listing(self, entries: Iterable[Entry], *, every: bool = False) -> list[Json]:
        """By sheet and part, with a table's headings. Unless `every`, repeats are counted and not listed."""
        drawings, groups = self.context.drawings, defaultdict(list)
        for entry, count in [(entry, 1) for entry in entries] if every else counted_once(entries):
            groups[entry.ref, entry.part].append((entry, count))
        areas = []
        for (ref, _), own in groups.items():
            part = contents_of(drawings).part_of(own[0][0])
            named = {"part": part.name} if part else {}
            columns = {"columns": "|".join(part.columns)} if part and any(part.columns) else {}
            lines = [self._row(entry, count) for entry, count in own]
            areas.append({"sheet": called(drawings)[ref], **named, **columns, "lines": lines})
        return areas

    def picture(self, frame: Picture) -> Json:
        """Gives it the next number."""
        self.frames.append(frame)
        sheet = called(self.context.drawings)[frame.ref]
        told = {"picture": len(self.frames), "sheet": sheet, "box": [round(edge) for edge in frame.box]}
        more = {"shows": frame.shows, "turned_clockwise": frame.turn}
        return told | {name: value for name, value in more.items() if value}

    def evidence(self, quote: Quoted) -> Evidence | None:
        """The model's own words at the place that it names, or None where it was shown no such place."""
        placed = self._by_lines(quote) or self._by_picture(quote)
        if placed is None or not quote.text:
            return None
        return cite(self.context.drawings.at(placed[0]), placed[1], quote.role[:60])

    def _row(self, entry: Entry, count: int) -> list[Any]:
        key = self._ids.setdefault(entry, f"L{len(self._ids) + 1}")
        self.lines[key] = entry
        remarks = [entry.read_by] * (entry.read_by != "text") + [f"x{count}"] * (count > 1)
        return [key, round(entry.box.x0), round(entry.box.y0), entry.text, *remarks]

    def _by_lines(self, quote: Quoted) -> tuple[PageRef, Quote] | None:
        if not quote.lines or not all(key in self.lines for key in quote.lines):
            return None
        entries = [self.lines[key] for key in quote.lines]
        # Lines from all over a sheet could be made to spell anything.
        if any(a.ref != b.ref or a.box.gap(b.box) > LINE_GAP * _letter(a) for a, b in pairwise(entries)):
            return None
        lines = _holding(quote.text, [line for entry in entries for line in entry.lines])
        read_by = next((line.read_by for line in lines if line.read_by != "text"), lines[0].read_by)
        # A row's cells are listed with bars between them, which are not printed.
        words = " ".join(quote.text.replace("|", " ").split()) if len(lines) > 1 else quote.text
        return entries[0].ref, Quote(words, union(line.box for line in lines), read_by)

    def _by_picture(self, quote: Quoted) -> tuple[PageRef, Quote] | None:
        if not quote.picture or not 0 < quote.picture <= len(self.frames) or not quote.box:
            return None
        part, frame = Box(*quote.box.model_dump().values()), self.frames[quote.picture - 1]
        if not (0 <= part.x0 < part.x1 <= 1000 and 0 <= part.y0 < part.y1 <= 1000):
            return None
        return frame.ref, Quote(quote.text, frame.on_page(part), "vision")


def tokens_in(data: Mapping[str, Any], frames: Iterable[Picture] = ()) -> int:
    characters = len(json.dumps(data, ensure_ascii=False, separators=(",", ":")))
    return round(characters / CHARACTERS_A_TOKEN) + sum(frame.tokens for frame in frames)


def show(context: AgentContext, brief: Brief, *, one_shot: bool = False) -> ModelInput:
    """`one_shot` is for a model that cannot ask for more."""
    shown = ModelInput(context)
    lines = list(dict.fromkeys(entry for area in brief.areas for entry in _lines_in(context, area)))
    areas = [*shown.listing(lines[:MOST_LINES], every=True), *shown.listing(brief.entries)]
    related = sorted((*brief.related, *(brief.unasked if one_shot else ())), key=lambda e: (e.ref, e.part))
    areas += [area | {"elsewhere": True} for area in shown.listing(related)]
    pictured = (a for a in brief.areas if a.pictured)
    frames = [
        *(tile for a in pictured for tile in pictures_of(context.drawings.at(a.ref), a.box)),
        *brief.views,
    ]
    shown.data = {
        "task": brief.title,
        "areas": areas,
        **({"lines_left_out": len(lines) - MOST_LINES} if len(lines) > MOST_LINES else {}),
        "pictures": [shown.picture(frame) for frame in frames[:MOST_PICTURES]],
        "context": dict(brief.context),
        **({"clarification": dict(brief.clarification)} if brief.clarification else {}),
    }
    return shown


def _lines_in(context: AgentContext, area: Area) -> list[Entry]:
    texts = context.drawings.at(area.ref).texts
    return [Entry.of_line(area.ref, text) for text in texts if area.box.holds(text.box)]


def _letter(entry: Entry) -> float:
    box = entry.lines[-1].box
    return min(box.width, box.height)


def _holding(words: str, lines: Sequence[Quote]) -> Sequence[Quote]:
    """The lines or cells over which the words run. All of them where the words are not there."""
    wanted, spellings = spelled(words), [spelled(line.text) for line in lines]
    if wanted in spellings:
        return [lines[spellings.index(wanted)]]
    whole = " ".join(spellings)
    start, at, held = f" {whole} ".find(f" {wanted} "), 0, []
    start = whole.find(wanted) if start < 0 else start
    for line, spelling in zip(lines, spellings, strict=True):
        if start >= 0 and start < at + len(spelling) and start + len(wanted) > at:
            held.append(line)
        at += len(spelling) + 1
    return held or lines
