"""Reads a sheet's number, title and revisions from its title block."""

from __future__ import annotations

from pipeline.geometry import union
from pipeline.page import PageContent
from pipeline.read.titles.captions import split_captions
from pipeline.read.titles.number import find_number
from pipeline.read.titles.revisions import read_revisions
from pipeline.read.titles.ruling import in_margin, margin_rules, ruled_strip
from pipeline.read.titles.title import joined, title_readings
from pipeline.sheet import TitleBlock


def read_title_block(content: PageContent) -> TitleBlock:
    """Empty for a page with no sheet number, such as a page of a specification."""
    texts = [text for text in content.texts if in_margin(text.box, content.width, content.height)]
    captions, values = split_captions(texts)
    rules = margin_rules(content)
    number = find_number(values, captions, rules, content)
    if number is None:
        return TitleBlock()
    strip = ruled_strip(number.box, rules, content)
    revisions = read_revisions([text for text in texts if not strip or strip.holds(text.box)], rules, content)
    values = [text for text in values if not any(row.quote.box.holds(text.box) for row in revisions)]
    readings = title_readings(number, strip, values, captions, rules, content)
    title = joined(readings[0].lines) if readings else None
    box = strip or union([number.box, *([title.box] if title else [])])
    return TitleBlock(box, number.quote, title, revisions, readings)
