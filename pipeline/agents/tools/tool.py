"""What a tool is, and how its arguments name a sheet, a part of it or a place."""

from __future__ import annotations

from abc import abstractmethod
from typing import Annotated, ClassVar

from pydantic import BaseModel, Field

from pipeline.agents.contents.index import contents_of
from pipeline.agents.contents.names import called
from pipeline.agents.contents.parts import Part
from pipeline.agents.showing import Json, ModelInput
from pipeline.agents.untrusted import Words
from pipeline.checks.references.targets import view_key
from pipeline.model.finding import Look
from pipeline.model.geometry import Box
from pipeline.model.sheet import Sheet

Points = Annotated[float, Field(ge=-1e6, le=1e6, allow_inf_nan=False)]
#: Names that a refusal offers instead.
MOST_OFFERED = 40


class Refusal(Exception):
    """Tells the model what was wrong with its call."""


class Tool(BaseModel):
    """Its docstring is what the model is told, and its fields are its arguments."""

    name: ClassVar[str]

    @abstractmethod
    def run(self, shown: ModelInput) -> Json:
        """Raises Refusal."""


class AtPlace(Tool):
    sheet: Words
    part: Words = Field("", description="A view's id or title, or the title of a table or notes.")
    box: list[Points] = Field([], description="Or x0, y0, x1, y1 in points.")

    def place(self, shown: ModelInput) -> tuple[Sheet, Part | None, Box]:
        sheet = sheet_named(shown, self.sheet)
        page = Box(0, 0, sheet.width, sheet.height)
        if self.box:
            if len(self.box) != 4 or min((box := Box(*self.box).within(page)).width, box.height) < 1:
                raise Refusal(f"`box` is x0, y0, x1, y1 within {page.x1:.0f} by {page.y1:.0f} points.")
            return sheet, None, box
        part = part_named(shown, sheet, self.part) if self.part else None
        return sheet, part, part.box if part else page


def sheet_named(shown: ModelInput, name: str) -> Sheet:
    if (sheet := any_sheet_named(shown, name)).failure or not sheet.width:
        raise Refusal("That sheet could not be read, so it proves nothing.")
    return sheet


def any_sheet_named(shown: ModelInput, name: str) -> Sheet:
    """Also one that could not be read."""
    drawings = shown.context.drawings
    if ref := next((ref for ref, own in called(drawings).items() if own == name), None):
        return drawings.at(ref)
    number, _, copy = name.partition(" #")
    found = drawings.find(number)
    at = int(copy) if copy.isdecimal() and len(copy) < 6 else 1
    if not 0 < at <= len(found):
        raise Refusal("The set has no such sheet. `sheets` lists those that it has.")
    return found[at - 1]


def part_named(shown: ModelInput, sheet: Sheet, name: str) -> Part:
    parts, wanted = contents_of(shown.context.drawings).parts(sheet.ref), name.casefold()
    ids = {at: view_key(view.id.text) for at, view in enumerate(sheet.views) if view.id}
    found = (
        [part for part in parts if part.name.casefold() == wanted]
        or [part for part in parts if part.view is not None and ids.get(part.view) == view_key(name)]
        or [part for part in parts if wanted in part.name.casefold()]
    )
    if not found:
        raise Refusal(f"No such part. {sheet.name} has: {'; '.join(p.name for p in parts[:MOST_OFFERED])}")
    return found[0]


def note_look(shown: ModelInput, what: str, sheet: Sheet | None = None, box: Box | None = None) -> None:
    """For the reviewer, who sees what a model looked at."""
    place = {"file": sheet.ref.file, "page": sheet.ref.page, "sheet": sheet.number} if sheet else {}
    shown.looks.append(Look.model_validate({"what": what[:200], "box": box and box.rounded(), **place}))


def place_name(sheet: Sheet, part: Part | None, box: Box) -> str:
    if part:
        return f"{part.name} on {sheet.name}"
    return sheet.name if box.area >= sheet.width * sheet.height else f"a place on {sheet.name}"
