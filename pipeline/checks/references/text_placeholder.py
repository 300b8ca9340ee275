"""A tag that prints `?`, a template's words left in a title block, `TBD`, `XXX`. One finding a kind."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from pipeline.checks.check import Check, CheckResult
from pipeline.checks.phrases import listed
from pipeline.checks.reissue_rule import ReissueRule
from pipeline.model.drawing_set import DrawingSet
from pipeline.model.evidence import cite
from pipeline.model.finding import Finding, Severity
from pipeline.model.page import Quote, Text
from pipeline.model.phrases import counted
from pipeline.model.sheet import Sheet
from pipeline.read.titles.ruling import in_margin

#: A question in a note ends in a word. An unfilled field stands alone, or is doubled.
_UNFILLED = re.compile(r"^\?+$|(?<!\S)\?{2,}(?!\S)|^#{4,}$")
_UNDECIDED = re.compile(r"(?<![\w-])(?:TB[DC]|T\.B\.[DC]\.?|(?i:TO BE DETERMINED)$)(?![\w-])")
#: Not inside a catalogue number (`AB-XXX-1`), a weld's `E70XX` or a legend's `P-XX`.
_CROSSES = re.compile(
    r"""(?<![\w./-])(?:X{3,}|XX?'-XX?"|XX/XX/X{2,4})(?![\w/-]|\.\w)(?! ?=)""", re.IGNORECASE
)
_PROMPT = re.compile(
    r"\b(?:ENTER|INSERT|TYPE) (?:\w+ ){1,3}HERE\b|\bLOREM IPSUM\b|WWW\.AUTODESK\.COM/REVIT"
    r"|[<\[](?:PROJECT|CLIENT|OWNER|SHEET|DRAWING) \w+[>\]]",
    re.IGNORECASE,
)
#: What CAD templates print in a field that nobody filled in. Each is a caption too, on other sheets.
_DEFAULT = re.compile(
    r"(?:^|(?<=\| ))(?:PROJECT (?:NAME|TITLE|ADDRESS|STATUS)|(?:CLIENT|SHEET) NAME|OWNER|UNNAMED)(?=$| \|)",
    re.IGNORECASE,
)
#: Defaults in small type, and the caption that each stands beside.
_CAPTIONED_DEFAULTS = {
    "Author": "DRAWN",
    "Checker": "CHECKED",
    "Designer": "DESIGNED",
    "Approver": "APPROVED",
    "Issue Date": "DATE",
    "Project Number": "PROJECT N",
}
_LEGEND = re.compile(
    r"\b(?:ABBREVIATIONS?|SYMBOL(?:S|OGY)?|LEGENDS?|KEY(?! ?(?:PLAN|NOTE)))\b", re.IGNORECASE
)
#: A note that shows how something is written on the drawings.
_SHOWN_THUS = re.compile(r"\b(?:THUS(?:LY)?|DENOTES|INDICATES|(?:NOTED|SHOWN|INDICATED) AS)\b", re.IGNORECASE)
#: The wording of a nameplate or a sign.
_QUOTED = re.compile(r"[\"“]X+[\"”]", re.IGNORECASE)
#: Beside a sample stand its other parts, or what it stands for.
_EXPLAINS = re.compile(
    r"^(?:[A-Z]{1,3}-)?(?:XX|##?)$|\b(?:DENOTES|INDICATES|DESIGNAT\w+|TAG|NUMBER|IDENTIFI\w+)\b"
)
_DEFINED = re.compile(r"TO BE (?:DETERMINED|DECIDED|CONFIRMED)", re.IGNORECASE)

#: A caption is under this share of the title's size, and a field's value is over it.
VALUE_SIZE = 0.85
#: In type sizes: how far a value is from its caption, or an abbreviation from its meaning.
FIELD_REACH = 30.0
#: In type sizes: how far a legend's samples lie below its heading, and to either side.
LEGEND_DEPTH, LEGEND_WIDTH = 120.0, 30.0
#: In type sizes: how far a sample is from its explanation.
SAMPLE_REACH = 8.0


class PlaceholderKind(NamedTuple):
    subject: str
    find: Callable[[Sheet], Iterator[Quote]]
    severity: Severity
    title: str
    meaning: str
    question: str


def run(drawings: DrawingSet) -> CheckResult:
    # Specifications are full of blanks that are meant to be there.
    sheets = [s for s in drawings.sheets if not s.spec and (s.number or s.width > s.height)]
    lines = sum(len(sheet.texts) for sheet in sheets)
    if not lines:
        return CHECK.not_run("No sheet has text that could be read.")
    recall = drawings.workings.recall
    places = ((kind, [(s, quote) for s in sheets for quote in recall(kind.find, s)]) for kind in KINDS)
    return CHECK.ran((_finding(kind, found) for kind, found in places if found), lines)


def _unfilled(sheet: Sheet) -> Iterator[Quote]:
    empty = [callout.quote.box for callout in sheet.callouts if callout.empty]  # For reference.detail.
    for text in sheet.texts:
        marked = "?" in text.text or "#" in text.text
        if marked and _UNFILLED.search(text.text) and not any(box.holds(text.box) for box in empty):
            yield text.quote


def _undecided(sheet: Sheet) -> Iterator[Quote]:
    found = [text for text in sheet.texts if _UNDECIDED.search(text.text)]
    for text in found:
        defines = _DEFINED.search(text.text) and len(_UNDECIDED.findall(text.text)) > 1
        row = (other for other in found if other is not text and _in_one_row(text, other))
        if not defines and not any(
            bool(_DEFINED.match(text.text)) != bool(_DEFINED.match(o.text)) for o in row
        ):
            yield text.quote


def _in_one_row(one: Text, other: Text) -> bool:
    return one.box.y_overlap(other.box) > 0 and one.box.gap(other.box) < FIELD_REACH * one.size


def _crosses(sheet: Sheet) -> Iterator[Quote]:
    crossed = (text for text in sheet.texts if "x" in text.text or "X" in text.text)
    found = [text for text in crossed if _CROSSES.search(text.text) and not _SHOWN_THUS.search(text.text)]
    headings = [text for text in sheet.texts if len(text.text.split()) <= 6] if found else []
    legends = [text.box for text in headings if _LEGEND.search(text.text)]
    block = sheet.title_block.box
    for text in found:
        is_sample = (
            _QUOTED.search(text.text) or _LEGEND.search(sheet.title or "") or _is_explained(text, sheet)
        )
        is_sample = is_sample or any(
            0 < text.box.y0 - heading.y0 < LEGEND_DEPTH * text.size
            and -heading.x_overlap(text.box) < LEGEND_WIDTH * text.size
            for heading in legends
        )
        scheduled = any(t.kind not in ("legend", "other") and t.box.holds(text.box) for t in sheet.tables)
        if not is_sample or scheduled or (block and block.holds(text.box)):
            yield text.quote


def _is_explained(text: Text, sheet: Sheet) -> bool:
    near = (other for other in sheet.texts if other.box.gap(text.box) < SAMPLE_REACH * text.size)
    return bool(_CROSSES.fullmatch(text.text)) and any(_EXPLAINS.search(other.text) for other in near)


def _template(sheet: Sheet) -> Iterator[Quote]:
    margin = [text for text in sheet.texts if in_margin(text.box, sheet.width, sheet.height)]
    block = sheet.title_block
    title = block.title and max((t.size for t in margin if block.title.box.holds(t.box)), default=None)
    for text in margin:
        inside = block.box and (block.box.holds(text.box) or block.box.gap(text.box) < 4 * text.size)
        is_value = inside and title and text.size >= VALUE_SIZE * title
        if (
            _PROMPT.search(text.text)
            or (is_value and _DEFAULT.search(text.text))
            or _by_caption(text, margin)
        ):
            yield text.quote


def _by_caption(value: Text, texts: list[Text]) -> bool:
    # Set close to its caption, a value is read as one line with it.
    start, _, rest = value.text.partition(":")
    if caption := _CAPTIONED_DEFAULTS.get(rest.strip()):
        return start.upper().startswith(caption)
    caption = _CAPTIONED_DEFAULTS.get(value.text)
    return caption is not None and any(
        other.text.upper().startswith(caption)
        and other.text != value.text
        and other.box.x0 <= value.box.x1
        and other.box.y0 <= value.box.y1
        and (_in_one_row(value, other) or other.box.gap(value.box) < 2 * value.size)
        for other in texts
    )


KINDS = (
    PlaceholderKind(
        "unfilled",
        _unfilled,
        "medium",
        "Tags print no value",
        "A tag prints this when the thing that it points to was given no mark or description.",
        "What should each of these tags say?",
    ),
    PlaceholderKind(
        "template",
        _template,
        "low",
        "Template text is left in the title block",
        "These are a template's prompts, in fields that were never filled in.",
        "What should these title block fields say?",
    ),
    PlaceholderKind(
        "undecided",
        _undecided,
        "low",
        "Items are still to be determined",
        "These items cannot be priced or ordered until they are decided.",
        "What is required for each item that is still to be determined?",
    ),
    PlaceholderKind(
        "crosses",
        _crosses,
        "low",
        "Crosses stand in for values",
        "The crosses hold the place of a value that was never filled in.",
        "What value belongs in each of these places?",
    ),
)


def _finding(kind: PlaceholderKind, places: list[tuple[Sheet, Quote]]) -> Finding:
    names = listed(sheet.name for sheet, _ in places)
    words = listed((f'"{quote.text}"' for _, quote in places), most=3)
    where = f"{counted(len(places), 'place')} on {names}"
    return CHECK.finding(
        subject=kind.subject,
        values=(f"{sheet.number} {quote.text}" for sheet, quote in places),
        severity=kind.severity,
        confidence=90,
        title=f"{kind.title} on {listed((sheet.name for sheet, _ in places), most=3)}",
        description=f"The drawings print {words} in {where}. {kind.meaning}",
        question=kind.question,
        location=names,
        evidence=[cite(sheet, quote, "placeholder") for sheet, quote in places],
    )


CHECK = Check(
    id="text.placeholder",
    name="Placeholder text",
    run=run,
    unit="lines of text",
    category="detail_gap",
    severity="medium",
    cleanup=True,
    position=90,
    needs="Readable text",
    finds="A tag prints `?`; a title block still says Project Name; `TBD`; `XXX`.",
    limits="One finding a kind.",
    proposal="Fill in or delete each placeholder.",
    reissue=ReissueRule("each", rejected_by_place=True),
)
