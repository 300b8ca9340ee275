"""Draws all the pictures of one document, with one call for each page that they show, as a rule."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from pipeline.model.errors import PdfFailure
from pipeline.model.page import PageRef
from pipeline.model.schedule_entry import Schedule
from pipeline.pdf.pool import PdfPool
from pipeline.report.crops import Order, Spot, draw_page, spot_order
from pipeline.report.overlay_crops import Overlaid, inked, plan_orders

#: Pictures, whose pixels are all in memory at once.
A_CALL = 40


def draw_pictures(
    spots: Iterable[Spot],
    overlays: Iterable[Overlaid],
    sources: Mapping[str, Path],
    pdf: PdfPool,
    schedules: Sequence[Schedule],
) -> tuple[dict[Spot, bytes], dict[Overlaid, bytes]]:
    """The PNG of each. Those with a page that cannot be drawn are left out."""
    of_spots = {spot: spot_order(spot, schedules) for spot in dict.fromkeys(spots)}
    drawn, laid = draw_all(of_spots.values(), overlays, sources, pdf)
    return {spot: drawn[order] for spot, order in of_spots.items() if order in drawn}, laid


def draw_all(
    orders: Iterable[Order], overlays: Iterable[Overlaid], sources: Mapping[str, Path], pdf: PdfPool
) -> tuple[dict[Order, bytes], dict[Overlaid, bytes]]:
    of_plans = {laid: plan_orders(laid) for laid in dict.fromkeys(overlays)}
    by_page: dict[PageRef, list[Order]] = defaultdict(list)
    for order in (*orders, *(order for both in of_plans.values() for order in both)):
        by_page[order.ref].append(order)

    def draw(batch: list[Order]) -> dict[Order, bytes]:
        try:
            return dict(zip(batch, draw_page(batch, sources[batch[0].ref.file], pdf), strict=True))
        except PdfFailure:
            return {}

    batches = [own[at : at + A_CALL] for own in by_page.values() for at in range(0, len(own), A_CALL)]
    batches.sort(key=len, reverse=True)
    # One more than there are helpers, so that none waits while a thread packs pixels.
    with ThreadPoolExecutor(pdf.size + 1) as threads:
        drawn = {order: png for batch in threads.map(draw, batches) for order, png in batch.items()}
        greys = {
            laid: [drawn[order] for order in both]
            for laid, both in of_plans.items()
            if all(order in drawn for order in both)
        }
        return drawn, dict(zip(greys, threads.map(inked, greys, greys.values()), strict=True))
