"""Writes `report.html`: one file with its styles and pictures inside, and no scripts."""

from base64 import b64encode
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from pipeline.files.store import BlobStore
from pipeline.model.evidence import as_on_the_sheets
from pipeline.model.finding import Evidence
from pipeline.model.report import Report
from pipeline.pdf.pool import PdfPool
from pipeline.report import figures
from pipeline.report.by_trade import rfi_trades, trade_counts
from pipeline.report.checklist import checklist_lines
from pipeline.report.crops import Spot, chosen_spots
from pipeline.report.opening import opening_of
from pipeline.report.overlay_crops import overlaid
from pipeline.report.publish import counts
from pipeline.report.redaction import for_sending
from pipeline.report.rfi_count import rfi_count
from pipeline.report.shared_crops import draw_crops
from pipeline.report.templating import templates

#: Two rows of pictures show what a finding is. Its other places are listed in words.
MAX_CROPS = 6
RFI_CROPS = 3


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
    crops = draw_crops(chain(*shown.values()), filter(None, laid.values()), sources, pdf, report.schedules)
    pictures = dict.fromkeys(picture for crop in crops.values() for picture in crop.pictures)
    template = templates().get_template("report.html")
    page = template.generate(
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
        crops=crops,
        ids={picture: f"picture-{number}" for number, picture in enumerate(pictures, 1)},
        base64=lambda png: b64encode(png).decode(),
        figures=figures,
        laid=laid,
    )
    with out.open("w", encoding="utf-8") as file:
        file.writelines(page)


def _shown(evidence: Sequence[Evidence], report: Report) -> list[Spot]:
    return chosen_spots(evidence, MAX_CROPS, report.schedules)
