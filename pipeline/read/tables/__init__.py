"""Schedules and legends."""

from __future__ import annotations

from collections.abc import Sequence

from pipeline.geometry import Box
from pipeline.parts.tables import Table
from pipeline.read.layout import Layout
from pipeline.read.reading import Reading
from pipeline.read.tables.ruled import ruled_tables
from pipeline.read.tables.ruling import frames
from pipeline.read.tables.vocabulary import is_heading


def read_tables(reading: Reading) -> None:
    """Adds them to `reading.sheet`."""
    sheet = reading.sheet
    taken = list(filter(None, [sheet.title_block.box]))
    sheet.tables = sorted(_level_tables(reading.layout, taken), key=lambda table: table.box)


def _level_tables(layout: Layout, taken: Sequence[Box]) -> list[Table]:
    free = [t for t in layout.content.texts if not t.angle and not any(box.holds(t.box) for box in taken)]
    headings = [text for text in free if is_heading(text.text)]
    tables: list[Table] = []
    for frame in frames(layout, headings) if headings else ():
        tables += ruled_tables(layout, frame)
    return tables
