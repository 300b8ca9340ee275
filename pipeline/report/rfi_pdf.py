"""One RFI as a PDF, ready to send."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from io import BytesIO

from jinja2 import Environment, PackageLoader, StrictUndefined
from PIL import Image, ImageDraw

from pipeline.files.store import BlobStore
from pipeline.model.finding import Evidence, Record
from pipeline.model.parties import Parties
from pipeline.model.report import Report
from pipeline.model.schedule_entry import Schedule
from pipeline.pdf.pool import PdfPool
from pipeline.report.crops import Spot, chosen_spots
from pipeline.report.overlay_crops import Overlaid, overlaid
from pipeline.report.pictures import draw_pictures
from pipeline.report.schedule_crops import quoted_rows, schedules_quoted
from pipeline.report.wording import shown

#: Pictures of a question, and of each line of a list. Every other place is named in words.
CROPS, CROPS_A_LINE = 4, 2
#: Points. A picture alone in its row may take the whole width.
HALF, WHOLE, TALLEST = 246, 504, 190
#: A quote this many times as wide as high, such as a long note, is illegible at half the width.
STRIP = 18
#: Points. A schedule takes the whole width where its letters would be smaller than this at half.
SMALLEST_LETTER = 6
#: Points, for a schedule or an overlay.
TALLER = 250
#: The room for a logo, in points.
LOGO = (120, 44)
FRAME = (133, 142, 153)


class PrintedItem(Record):
    """One finding."""

    subject: str
    background: str
    question: str
    evidence: tuple[Evidence, ...]
    #: The stored PDF behind each file name.
    sources: dict[str, str]
    withdrawn: bool = False
    #: What has changed since it was drafted.
    notes: tuple[str, ...] = ()
    #: Printed only where its RFI joins several findings.
    proposed_answer: str = ""
    schedules: tuple[Schedule, ...] = ()
    laid: Overlaid | None = None

    def pictured_from(self, report: Report) -> "PrintedItem":
        """With what its pictures need of the report that holds it."""
        needs = {
            "schedules": schedules_quoted(self.evidence, report.schedules),
            "laid": overlaid(report.plans, self.evidence),
        }
        return self.model_copy(update=needs)


class PrintedRfi(Record):
    parties: Parties = Parties()
    project: str
    rfi_id: str
    revision: int
    is_list: bool
    #: Its items are findings that were joined, each with a question of its own.
    is_joined: bool = False
    status: str
    #: What a reader must know before anything else.
    notices: tuple[str, ...]
    dated: date
    due_on: date
    discipline: str
    priority: str
    cost_impact: str
    schedule_impact: str
    subject: str
    references: str
    specification: str = ""
    background: str
    question: str
    proposed_answer: str
    answer: str
    answered_on: date | None
    items: tuple[PrintedItem, ...]


@dataclass(frozen=True)
class PrintedCrop:
    name: str
    #: Each sheet, and what is said of it.
    captions: list[tuple[str, str]]
    width: float
    height: float
    wide: bool


def rfi_pdf(rfi: PrintedRfi, store: BlobStore, pdf: PdfPool) -> bytes:
    """Raises PdfFailure where it cannot be set. A sheet that cannot be drawn is quoted in words."""
    pictures: dict[str, bytes] = {}
    most = CROPS_A_LINE if rfi.is_list else CROPS
    evidence = [(item, *_pictured(item, most, pictures, store, pdf)) for item in rfi.items]
    logo = None
    # The project that it was taken over from may have been deleted in that instant.
    if rfi.parties.logo and store.path(rfi.parties.logo).exists():
        pictures["logo.png"] = store.path(rfi.parties.logo).read_bytes()
        logo = _fitted(pictures["logo.png"], *LOGO)
    templates = Environment(
        loader=PackageLoader("pipeline.report"), autoescape=True, undefined=StrictUndefined
    )
    templates.filters.update(day=lambda day: f"{day.day} {day:%b %Y}", by_sheet=_by_sheet)
    html = templates.get_template("rfi.html").render(rfi=rfi, evidence=evidence, logo=logo).replace("\0", "")
    css = templates.get_template("rfi.css").render()
    number = f"{rfi.rfi_id}, revision {rfi.revision}" if rfi.revision else rfi.rfi_id
    title = f"{rfi.rfi_id}: {rfi.subject}"
    foot = " · ".join(filter(None, (number, rfi.project, rfi.parties.project_number)))
    author = rfi.parties.sender.firm
    return bytes(pdf.call("pipeline.pdf.typeset:typeset", html, css, pictures, title, author, foot))


def _pictured(
    item: PrintedItem, most: int, pictures: dict[str, bytes], store: BlobStore, pdf: PdfPool
) -> tuple[list[list[PrintedCrop]], list[Evidence]]:
    """Its rows of figures, which are added to `pictures`, and the quotes that none shows."""

    def figure(
        png: bytes, captions: list[tuple[str, str]], wide: bool, tallest: int = TALLEST
    ) -> PrintedCrop:
        pictures[name := f"{len(pictures)}.png"] = _framed(png)
        return PrintedCrop(name, captions, *_fitted(png, WHOLE if wide else HALF, tallest), wide)

    sources = {name: store.path(blob) for name, blob in item.sources.items()}
    spots = chosen_spots((quote for quote in item.evidence if quote.box.area), most, item.schedules)
    crops, overlays = draw_pictures(spots, filter(None, [item.laid]), sources, pdf, item.schedules)
    figures = []
    for spot in filter(crops.__contains__, spots):
        if rows := quoted_rows(spot, item.schedules):
            wide = rows.ruling.head.width > HALF / SMALLEST_LETTER * rows.letter
            figures.append(figure(crops[spot], _by_sheet(spot), wide, TALLER))
        else:
            figures.append(figure(crops[spot], _by_sheet(spot), _is_strip(spot, crops[spot])))
    for laid, png in overlays.items():
        figures.append(figure(png, [("Overlay", laid.caption)], True, TALLER))
    shown = {quote for spot in crops for quote in spot}
    return _rows(figures), [quote for quote in item.evidence if quote not in shown]


def _framed(png: bytes) -> bytes:
    """MuPDF draws no border round a picture."""
    picture, framed = Image.open(BytesIO(png)), BytesIO()
    ImageDraw.Draw(picture).rectangle((0, 0, picture.width - 1, picture.height - 1), outline=FRAME, width=2)
    picture.save(framed, "PNG")
    return framed.getvalue()


def _fitted(png: bytes, widest: float, tallest: float) -> tuple[float, float]:
    width, height = Image.open(BytesIO(png)).size
    scale = min(widest / width, tallest / height)
    return round(width * scale, 1), round(height * scale, 1)


def _is_strip(spot: Spot, png: bytes) -> bool:
    width, height = Image.open(BytesIO(png)).size
    return width > 2 * height and any(quote.box.width > STRIP * quote.box.height for quote in spot)


def _rows(figures: Sequence[PrintedCrop]) -> list[list[PrintedCrop]]:
    halves = [figure for figure in figures if not figure.wide]
    rows = [[f] for f in figures if f.wide] + [halves[at : at + 2] for at in range(0, len(halves), 2)]
    return sorted(rows, key=lambda row: figures.index(row[0]))


def _by_sheet(quotes: Sequence[Evidence]) -> list[tuple[str, str]]:
    """Each sheet, and what it says. Words that it repeats stand once, with their count."""
    said: dict[str, Counter[str]] = {}
    for quote in quotes:
        sheet = quote.sheet_name
        said.setdefault(sheet, Counter())[shown(quote)] += 1
    return [
        (
            sheet,
            "; ".join(text + (f" ×{times}" if times > 1 else "") for text, times in texts.items()),
        )
        for sheet, texts in said.items()
    ]
