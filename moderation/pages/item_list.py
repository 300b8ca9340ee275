"""A page of a job's review list. Only the findings on that page are decoded."""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from django.db.models import Q

from moderation.queue.order import ordered_items
from pipeline.model.finding import Finding
from review.items.listing import gate_items, with_history
from review.items.models import Correction, ReviewItem
from review.items.ranking import Aside
from review.jobs.models import Job


class Part(NamedTuple):
    #: Its place among the parts.
    number: int
    heading: str
    hint: str


BLOCKING = Part(0, "Blocking", "Each must be decided before the review can be finalized.")
SAMPLED = Part(
    1, "Audit sample", "Optional. A spot check of lesser findings, and of places where nothing was found."
)
OTHERS = Part(2, "Other findings", "Optional. Those left undecided are kept, and marked unreviewed.")
CLEANUP = Part(3, "Drafting clean-up", "Optional. Open one to decide them together.")
REFUTED = Part(
    4,
    "Refuted",
    "Optional. The sheets do not bear out what was quoted, or the challenger found what answers it. "
    "Each stays suppressed unless you confirm it.",
)
CLOSED = Part(
    5,
    "Closed by a corrected sheet",
    "The checks no longer find these. Taking the correction back brings them back.",
)


class Line(NamedTuple):
    key: int
    part: Part
    #: Null for a gap, which may hide any trade's conflict.
    trades: tuple[str, ...] | None

    def concerns(self, trade: str) -> bool:
        return not trade or self.trades is None or trade in self.trades


@dataclass(frozen=True)
class Section:
    part: Part
    #: On every page.
    count: int
    items: list[ReviewItem]


def lines_of(job: Job) -> list[Line]:
    """Every item, in the list's order."""
    columns = ("blocking", "sampled", "aside", "bundle", "finding__category", "finding__trades")
    changed, lines = _changed_findings(job), []
    for key, blocking, sampled, aside, bundle, category, named in ordered_items(job).values_list(
        "pk", *columns
    ):
        trades = tuple((named or "").split())
        if finding := changed.get(key):
            category, trades = finding.category, finding.trades
        part = _part(blocking, sampled, aside, bundle)
        lines.append(Line(key, part, None if category == "analysis_gap" else trades))
    return sorted(lines, key=lambda line: line.part)


def sections_of(job: Job, shown: list[Line], among: list[Line]) -> list[Section]:
    items = with_history(job.items.all()).in_bulk([line.key for line in shown])
    counts = Counter(line.part for line in among)
    return [
        Section(part, counts[part], [items[line.key] for line in lines])
        for part, lines in groupby(shown, lambda line: line.part)
    ]


def _part(blocking: bool, sampled: bool, aside: int, bundle: str) -> Part:
    if aside == Aside.CLOSED:
        return CLOSED
    if blocking or sampled:
        return BLOCKING if blocking else SAMPLED
    if aside == Aside.REFUTED:
        return REFUTED
    return CLEANUP._replace(heading=f"{CLEANUP.heading}: {bundle}") if bundle else OTHERS


def _changed_findings(job: Job) -> dict[int, Finding]:
    """A finding's row has the trades as they were found, which a correction or a later pass can change."""
    corrected = Correction.objects.filter(decision__item__job=job).values("decision__item")
    items = with_history(gate_items(job).filter(Q(pk__in=corrected) | Q(finding__rerun__isnull=False)))
    return {item.pk: finding for item in items if isinstance(finding := item.payload, Finding)}
