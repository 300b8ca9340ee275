"""The free look-up of a finding's quotes in the sheets' own text."""

import re
from collections.abc import Iterator

from pipeline.agents.contents.index import contents_of
from pipeline.agents.quoting.matching import LINE_GAP, denies, nearest, says, with_its_denial
from pipeline.agents.spelling import spelled
from pipeline.checks.look_up import Quoted, look_up
from pipeline.checks.measuring import measure_again
from pipeline.model.drawing_set import DrawingSet
from pipeline.model.finding import Evidence, Finding, QuoteVerdict
from pipeline.model.geometry import Box
from pipeline.model.page import Text
from pipeline.model.sheet import Sheet
from pipeline.model.values.quantities import find_quantities

UNCHECKED = QuoteVerdict(verdict="unchecked")
#: Text this like a quote is what was misquoted, whatever else is pictured at the place.
ALIKE = 0.6
#: Lines past its box into which a quote may run, since a model may name only its first line.
OVERRUN = 6
#: Points by which a box in a finding is rounded.
ROUNDING = 0.1
#: Letters and digits. Fewer are found almost anywhere.
SHORTEST = 3
_FILLER = frozenset(
    re.findall(
        r"\w+",
        "a all an and are as at be by for from in is no not note notes of on or per provide ref see shall "
        "sim the this to typ typical with",
    )
)


def looked_up(finding: Finding, drawings: DrawingSet) -> tuple[QuoteVerdict, ...]:
    if finding.model is None:
        return tuple(_rule_quote_verdict(quote, drawings) for quote in finding.evidence)
    return tuple(model_quote_verdict(quote, drawings) for quote in finding.evidence)


def _rule_quote_verdict(quote: Evidence, drawings: DrawingSet) -> QuoteVerdict:
    """Its words are looked up and its linework is measured again. Both must hold."""
    sheet = drawings.at(quote.ref)
    again = quote.measured and measure_again(quote.measured, sheet)
    if again and again.verdict != "confirmed" and not quote.is_linework:
        # Another length is no correction of the words.
        return UNCHECKED if again == UNCHECKED else QuoteVerdict(verdict="not_found")
    if again and quote.is_linework:
        return again
    [verdict] = drawings.workings.recall(
        _by_words, sheet, Quoted(quote.source_text, quote.box, quote.read_by)
    )
    return verdict


def _by_words(sheet: Sheet, quote: Quoted) -> Iterator[QuoteVerdict]:
    yield look_up(quote, sheet.texts)


def verdict_of(quote: str, here: list[Text], around: list[Text]) -> QuoteVerdict:
    """`here` is what the place says, and `around` is that with the lines that a quote could run into."""
    if says(quote, here, around):
        # A tag may be one letter. One letter out of a sentence shows nothing.
        if is_trivial(quote) and all(spelled(line.text) != spelled(quote) for line in here):
            return UNCHECKED
        return QuoteVerdict(verdict="confirmed")
    if not here:
        return QuoteVerdict(verdict="not_found")
    actual = with_its_denial(quote, here, around) or nearest(quote, here)[0]
    return QuoteVerdict(verdict="corrected", actual_text=actual)


def is_trivial(quote: str) -> bool:
    letters = "".join(word for word in re.findall(r"[^\W_]+", quote.casefold()) if word not in _FILLER)
    return len(letters) < SHORTEST and not find_quantities(quote) and not re.search(r"[^\W\d]\d", letters)


def lines_at(box: Box, sheet: Sheet) -> list[Text]:
    """Those that the box covers for half their height, or that it lies within."""
    return [text for text in sheet.texts if text.box.touches(box) and _covers(box, text)]


def _covers(box: Box, text: Text) -> bool:
    if text.angle % 90:
        # Most of a slanted line's box is empty.
        return box.holds(text.box)
    place, line = box.upright(text.angle), text.box.upright(text.angle)
    return place.x_overlap(line) > 0 and place.y_overlap(line) >= min(place.height, line.height) / 2 > 0


def model_quote_verdict(quote: Evidence, drawings: DrawingSet) -> QuoteVerdict:
    verdict = _by_its_lines(quote, drawings.at(quote.ref))
    drops_a_denial = denies(verdict.actual_text or "") and not denies(quote.source_text)
    if verdict.verdict == "corrected" and not drops_a_denial and _is_whole_cells(quote, drawings):
        return QuoteVerdict(verdict="confirmed")
    return verdict


def _is_whole_cells(quote: Evidence, drawings: DrawingSet) -> bool:
    """A row's cells and a tag's lines need not stand in the order, or as close, as the lines of a note."""
    place = quote.box.grown(ROUNDING)
    for entry in contents_of(drawings).entries(quote.ref):
        if entry.box.touches(place) and entry.read_by == "text":
            cells = [line.text for line in entry.lines if place.contains(line.box)]
            if len(cells) > 1 and spelled(" ".join(cells)) == spelled(quote.source_text):
                return not is_trivial(quote.source_text)
    return False


def _by_its_lines(quote: Evidence, sheet: Sheet) -> QuoteVerdict:
    if quote.box.area <= 0:
        return QuoteVerdict(verdict="not_found")
    lines = lines_at(quote.box, sheet)
    if quote.read_by == "text":
        # It named its lines, so those that only cross them are not its place.
        lines = [line for line in lines if quote.box.grown(ROUNDING).contains(line.box)] or lines
    # Looking a quote up in OCR's words would prove nothing.
    here = [line for line in lines if line.read_by == "text"]
    reach = quote.box.grown(OVERRUN * LINE_GAP * max((line.size for line in here), default=0))
    around = [text for text in sheet.texts if text.read_by == "text" and text.box.touches(reach)]
    verdict = verdict_of(quote.source_text, here, around)
    if verdict.verdict == "confirmed" or (len(here) == len(lines) and not _pictured(quote.box, sheet)):
        return verdict
    exact = here and (quote.read_by == "text" or nearest(quote.source_text, here)[1] >= ALIKE)
    return verdict if exact and len(here) == len(lines) else UNCHECKED


def _pictured(box: Box, sheet: Sheet) -> bool:
    """Whether the place may have lettering that the text layer lacks."""
    return sheet.text_source != "text" or any(p.box is None or p.box.touches(box) for p in sheet.unread)
