"""Which circuits serve each piece of equipment: by the panel's description, its own row, or a plan."""

import re
from collections import defaultdict
from functools import lru_cache

from pipeline.checks.electrical.labels import CircuitLabel, circuit_labels, drawn_texts
from pipeline.facts.boards import Listing, boards_of
from pipeline.facts.ratings import equipment_of
from pipeline.model.drawing_set import DrawingSet, once_a_set
from pipeline.model.geometry import Box
from pipeline.model.layout import Nearby
from pipeline.model.page import Quote
from pipeline.model.values.marks import mark_key, marks_in

#: In letter heights: how far from its equipment's mark a plan puts the circuit.
BESIDE = 12.0

_ONE = r"[A-Z]{1,5}[- ]?\d{1,4}(?:[.-]\d{1,3})?[A-Z]?\b|[A-Z]{1,5}-[A-Z]\d?\b"
_MENTION = re.compile(
    rf"(?<![\w-])(?:{_ONE})(?:(?: ?[,&/] ?| AND )\d{{1,3}}\b| (?:THRU|THROUGH|TO) (?:{_ONE}|\d{{1,3}}\b))*"
)
#: A circuit for one of these is not the one that runs the equipment.
_ACCESSORY = re.compile(
    r"\b(?:REC(?:EP|PT)\w*|RCPTS?|OUTLETS?|LIGHT\w*|LTG|LTS|CONTROL\w*|GFC?I"
    r"|PANEL|XFMR|TRANSFORMER|TRACE|P?REHEAT|AUX|COND\w* PUMP)\b",
    re.IGNORECASE,
)


class Feeds:
    def __init__(self, drawings: DrawingSet) -> None:
        boards, labels = boards_of(drawings), defaultdict(list)
        #: The circuits whose descriptions name each mark.
        self.described: dict[str, list[Listing]] = defaultdict(list)
        #: The labels in its own row, and those that stand near it on a plan, the nearest first.
        self.in_row: dict[str, list[CircuitLabel]] = {}
        self.beside: dict[str, list[CircuitLabel]] = defaultdict(list)
        #: The marks that a note or a diagram of feeders speaks of.
        self.explained: set[str] = set()
        for listing in boards.listings:
            for key in mentioned(listing.circuit.description):
                self.described[key].append(listing)
        equipment = equipment_of(drawings)
        for label in circuit_labels(drawings):
            likely = label.panels[0] in boards.named or label.line.startswith(label.quote.text)
            if likely and mark_key(label.quote.text) not in self.described:
                labels[label.sheet.ref].append(label)
        for key, rows in equipment.items():
            self.in_row[key] = [
                label
                for row in rows
                if (cell := row.table.cell(row.row, "circuit") or row.table.cell(row.row, "panel"))
                for label in labels[row.sheet.ref]
                if cell.box.holds(label.quote.box)
            ]
        for sheet in boards.sheets:
            own, texts = labels[sheet.ref], drawn_texts(sheet)
            near = Nearby(own, [label.quote.box for label in own], Box(0, 0, sheet.width, sheet.height))
            diagram = re.search(r"LINE|RISER|DIAGRAM", sheet.title or "", re.IGNORECASE)
            for quote in dict.fromkeys([*(text.quote for text in texts), *(tag.quote for tag in sheet.tags)]):
                (x0, y0, x1, y1), reach = quote.box, BESIDE * min(quote.box.width, quote.box.height)
                for key in (*mentioned(quote), mark_key(f"Luminaire {quote.text}")):
                    if diagram or quote.text.count(" ") > 2:
                        self.explained.add(key)
                    elif key in equipment or (key in self.described and "-" in quote.text):
                        around = near(Box(x0 - reach, y0 - reach, x1 + reach, y1 + reach))
                        others = [label for label in around if label.quote.text != quote.text]
                        self.beside[key] += sorted(others, key=lambda label: label.quote.box.gap(quote.box))

    def shown(self, key: str) -> list[CircuitLabel]:
        return self.in_row.get(key) or self.beside.get(key, [])

    def running(self, key: str) -> list[Listing]:
        rows = self.described.get(key, [])
        return [
            r for r in rows if r.circuit.description and not _ACCESSORY.search(r.circuit.description.text)
        ]


@once_a_set
def feeds_of(drawings: DrawingSet) -> Feeds:
    return Feeds(drawings)


def mentioned(quote: Quote | None) -> list[str]:
    """The keys of the marks in `EXHAUST FANS EF-1, 2`."""
    return list(_mentioned_in(quote.text)) if quote else []


@lru_cache(maxsize=16384)
def _mentioned_in(text: str) -> tuple[str, ...]:
    found = _MENTION.finditer(text.upper())
    return tuple(dict.fromkeys(mark_key(mark) for match in found for mark in marks_in(match[0])))
