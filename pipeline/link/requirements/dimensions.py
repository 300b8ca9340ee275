"""What a note requires, beside the dimension of a detail that draws the same thing."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from pipeline.link.requirements.requirement import Requirement
from pipeline.link.requirements.sentences import Amount, Sentence
from pipeline.link.requirements.words import words_of
from pipeline.model.page import PageRef, Text
from pipeline.model.sheet import Sheet
from pipeline.model.values.quantities import Quantity, parse_quantity

#: In letter heights: how far a dimension's caption stands from its figure.
CAPTION_REACH = 2.5
#: With more upright dimensions than this, a detail does not show which one a note means.
MOST_HEIGHTS = 2
_FROM_A_DATUM = re.compile(r"[^,;]{0,12}\b(ABOVE|BELOW) (?:THE )?(?:FINISH(?:ED)? )?([A-Z]{4,})")
_MEASURE = re.compile(r" ?(?:MIN\.? )?(EMBED|LAP|COVER|PROJECTION|BEARING|GAP|OVERHANG|RECESS|UPSTAND)")


class _Drawn(NamedTuple):
    """What one view of a sheet has."""

    sheet: Sheet
    texts: list[Text]
    lengths: list[tuple[Quantity, Text]]
    #: The lengths that stand upright.
    heights: list[tuple[Quantity, Text]]


def dimensioned(sheets: Iterable[Sheet], sentences: Iterable[Sentence]) -> Iterator[Requirement]:
    titled = defaultdict(list)
    for sheet in sheets:
        for at, view in enumerate(sheet.views):
            title = view.title.text.upper()
            if not re.search("PLAN|RISER|DIAGRAM|ELEVATION|SECTION", title) and (words := words_of(title)):
                titled[words[0]].append((sheet, at))
    drawn: dict[tuple[PageRef, int], _Drawn] = {}

    def in_detail(sheet: Sheet, view: int) -> _Drawn:
        """Many notes can name the thing of one detail."""
        if (sheet.ref, view) not in drawn:
            drawn[sheet.ref, view] = _drawn(sheet, view)
        return drawn[sheet.ref, view]

    for sentence in sentences:
        for amount in (amount for amount in sentence.amounts if amount.quantity.unit == "in"):
            if sentence.note.view is not None and (measure := _MEASURE.match(amount.after)):
                yield from _captioned(sentence, amount, sentence.note.view, measure[1])
            elif not sentence.note.tips and (datum := _FROM_A_DATUM.match(amount.after)):
                # A sentence opens with what it is about, and so does the title of a detail.
                for thing in words_of(sentence.text[: amount.start])[:2]:
                    for sheet, at in titled.get(thing, ()):
                        yield from _height(sentence, amount, in_detail(sheet, at), thing, datum)


def may_be_dimensioned(sentence: Sentence) -> bool:
    """False for one of which `dimensioned` makes nothing, whatever the set draws."""
    return any(_MEASURE.match(each.after) or _FROM_A_DATUM.match(each.after) for each in sentence.amounts)


def _captioned(sentence: Sentence, amount: Amount, view: int, measure: str) -> Iterator[Requirement]:
    """A dimension of the note's own detail that is captioned with the note's word."""
    sheet = sentence.sheet
    _, texts, lengths, _ = _drawn(sheet, view)
    # The subject is in the fingerprint, so it names no file. The scope keeps unnumbered pages apart.
    detail = sheet.views[view].title.text + (f" on {sheet.number}" if sheet.number else "")
    page = "" if sheet.number else str(sheet.ref)
    for caption in (text for text in texts if re.fullmatch(rf"{measure}\w*\.?", text.text.upper())):
        subject = f"{caption.text.lower()} in {detail}"
        for length, text in lengths:
            if text.angle == caption.angle and text.box.gap(caption.box) < CAPTION_REACH * caption.size:
                stated = sentence.requires(amount, "dimension", subject)
                for each in (stated, _instance(sheet, text, subject, length)):
                    yield replace(each, scope=(*each.scope[:2], page))


def _height(
    sentence: Sentence, amount: Amount, detail: _Drawn, thing: str, datum: re.Match[str]
) -> Iterator[Requirement]:
    """The detail's tallest dimension, so that a note's minimum is failed only if all of them fail."""
    sheet, texts, _, heights = detail
    if 0 < len(heights) <= MOST_HEIGHTS and any(datum[2] in text.text.upper() for text in texts):
        subject = f"height of {thing}s {datum[1]} the {datum[2]}".lower()
        stated = sentence.requires(amount, "dimension", subject)
        yield replace(stated, bound=stated.bound or "least")
        length, text = max(heights, key=lambda height: height[0].amount)
        yield _instance(sheet, text, subject, length)


def _drawn(sheet: Sheet, view: int) -> _Drawn:
    texts = [text for text in sheet.texts if sheet.views[view].box.holds(text.box)]
    sizes = ((parse_quantity(text.text), text) for text in texts)
    lengths = [(size, text) for size, text in sizes if size and size.unit == "in"]
    level = next((text.angle for text in texts if sheet.views[view].title.box.holds(text.box)), 0)
    return _Drawn(sheet, texts, lengths, [each for each in lengths if (each[1].angle - level) % 180 == 90])


def _instance(sheet: Sheet, text: Text, subject: str, length: Quantity) -> Requirement:
    source = f"{sheet.ref} {text.box}"
    return Requirement(sheet, text.quote, "dimension", subject, text.text, length, source, "instance")
