"""Writes `report.html`: one file with its styles and pictures inside, and no scripts."""

from base64 import b64encode
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from struct import unpack_from
from typing import NamedTuple

from pipeline.files.store import BlobStore
from pipeline.model.evidence import as_on_the_sheets
from pipeline.model.finding import Evidence
from pipeline.model.report import Report
from pipeline.pdf.pool import PdfPool
from pipeline.report.by_trade import rfi_trades, trade_counts
from pipeline.report.checklist import checklist_lines
from pipeline.report.crops import Spot, chosen_spots
from pipeline.report.opening import opening_of
from pipeline.report.overlay_crops import Overlaid, overlaid
from pipeline.report.pictures import draw_pictures
from pipeline.report.publish import counts
from pipeline.report.redaction import for_sending
from pipeline.report.rfi_count import rfi_count
from pipeline.report.templating import templates

#: Two rows of pictures show what a finding is. Its other places are listed in words.
MAX_CROPS = 6
RFI_CROPS = 3
#: Bytes into a PNG, where its width and height stand.
PNG_SIZE_AT = 16


class Embedded(NamedTuple):
    base64: str
    width: int
    height: int
    #: The id of its one copy, where it is shown more than once.
    shared_as: str


def write_html(report: Report, store: BlobStore, pdf: PdfPool, out: Path) -> None:
    report = for_sending(report)
    opening = opening_of(report)
    shown = {finding.issue_id: _shown(as_on_the_sheets(finding), report) for finding in opening.findings}
    for bundle in opening.cleanup.values():
        shown |= {finding.issue_id: _shown(as_on_the_sheets(finding), report)[:1] for finding in bundle}
    # An RFI keeps the quotes that it was issued with, whatever has become of its finding.
    shown |= {
        f"{rfi.rfi_id} {rfi.issue_id}": _shown(rfi.evidence, report)[:RFI_CROPS]
        for rfi in report.rfis
        if rfi.kind == "question"
    }
    sources = {entry.file: store.path(entry.blob) for entry in report.project_input.files}
    laid = {f.issue_id: overlaid(report.plans, as_on_the_sheets(f)) for f in opening.findings}
    spots, overlays = list(chain(*shown.values())), list(filter(None, laid.values()))
    crops, laid_crops = draw_pictures(spots, overlays, sources, pdf, report.schedules)
    pngs: dict[Spot | Overlaid, bytes] = dict(chain(crops.items(), laid_crops.items()))
    subjects: list[Spot | Overlaid] = [*spots, *overlays]
    embedded = _embedded(pngs[subject] for subject in subjects if subject in pngs)
    template = templates().get_template("report.html")
    page = template.render(
        report=report,
        counts=counts(report),
        rfi_count=rfi_count(report),
        opening=opening,
        trades=trade_counts(report.validated_issues),
        rfi_trades=rfi_trades(report),
        by_fingerprint=report.by_fingerprint(),
        amended=report.last_amendments(),
        checklist=checklist_lines(report),
        shown=shown,
        pictures={subject: embedded[png] for subject, png in pngs.items()},
        shared=[picture for picture in embedded.values() if picture.shared_as],
        laid=laid,
    )
    out.write_text(page, encoding="utf-8")


def _embedded(shown: Iterable[bytes]) -> dict[bytes, Embedded]:
    embedded = {}
    for number, (png, times) in enumerate(Counter(shown).items(), 1):
        width, height = unpack_from(">II", png, PNG_SIZE_AT)
        embedded[png] = Embedded(b64encode(png).decode(), width, height, f"picture-{number}" * (times > 1))
    return embedded


def _shown(evidence: Sequence[Evidence], report: Report) -> list[Spot]:
    return chosen_spots(evidence, MAX_CROPS, report.schedules)
