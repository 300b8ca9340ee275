"""What a model took a table or a family of tags for. A label holds no value and no place."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pipeline.model.drawing_set import DrawingSet
from pipeline.model.finding import Record
from pipeline.model.geometry import Box
from pipeline.model.page import PageRef
from pipeline.model.parts.tables import Table

#: Panels and keynotes are not among them, since their checks need more than rows.
LabelKind = Literal[
    "other", "door", "window", "finish", "wall", "luminaire", "equipment", "structural", "occupancy", "legend"
]
Place = tuple[PageRef, Box]


class TableLabel(Record):
    #: Its `form_of`, so that it holds for a table that is continued, repeated or moved.
    table: str
    kind: LabelKind
    #: By the column's position, from 0.
    roles: dict[int, str] = {}


class FamilyLabel(Record):
    family: str
    table: str


class Labels(Record):
    tables: tuple[TableLabel, ...] = ()
    families: tuple[FamilyLabel, ...] = ()


class Applied(NamedTuple):
    """A label that the data bore out."""

    #: "TÜRLISTE on A601 as a door schedule (NR: mark)".
    words: str
    places: frozenset[Place]
    #: For a family of tags: the table that they belong to.
    home: Table | None = None


@dataclass
class LabelledSet(DrawingSet):
    """Its sheets' tables have the kinds and roles that `labels` speak of."""

    labels: tuple[Applied, ...] = field(default=(), kw_only=True)
