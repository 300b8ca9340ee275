"""A panel's connected load, in all and by phase, against its circuits."""

from __future__ import annotations

import re
from collections.abc import Iterator

from pipeline.checks.totals.figures import Figure, added, figure, rounding
from pipeline.checks.totals.sums import Sum, is_adjusted
from pipeline.facts.boards import Boards, panel_key
from pipeline.model.page import Quote
from pipeline.model.parts.panels import Panel, PanelTotal
from pipeline.model.sheet import Sheet

#: Loads at different power factors add as vectors, to a little less than their sum.
VECTOR_SUM = 0.05
#: Programs print three significant figures.
THREE_FIGURES = 0.005
_AMPS = re.compile(r"\bAMP|CURRENT|\(A\)", re.IGNORECASE)
#: The words of a total of all the panel's load. Any other names a class of load, such as lighting.
_WHOLE = re.compile(
    r"(?:[\W\d]|\b(?:(?:SUB|GRAND )?TOTALS?|CONN(?:ECTED)?|LOADS?|K?VA|K?W|WATTS"
    r"|BY|PER|PHASES?|PH|PANEL|[ABC]|L[123])\b)+"
)
_PHASE = re.compile(r"\b(?:PHASE|PH)\W*([ABC])\b|\b([ABC])\W*PHASE")
_FED_THROUGH = re.compile(r"(?:FEED|FED)[ -]?THR|SUB-?FEED|SECTION \d|EXISTING LOAD", re.IGNORECASE)


def panel_label(panel: Panel) -> str:
    return f"panel {panel.name.text}" if panel.name else "a panel"


def powers(total: PanelTotal) -> list[Figure]:
    """Its figures that are no currents."""
    found = (
        [] if _AMPS.search(total.label.text.upper().replace("VOLT-AMP", "VA")) else map(figure, total.values)
    )
    return [own for own in found if own and own.unit not in ("A", "AMPS")]


def panel_sums(boards: Boards) -> Iterator[Sum]:
    for sheet, panel in boards.schedules:
        loads = [own for circuit in panel.circuits for own in map(figure, circuit.loads) if own]
        if any(circuit.va for circuit in panel.circuits):
            twins = [p for s, p in boards.schedules if s is sheet and panel_label(p) == panel_label(panel)]
            for label, what, stated, parts in _claims(panel, loads):
                own = _sum(sheet, panel, label, what, stated, parts)
                doubt = _doubt(boards, sheet, panel, own.stated.amount > own.amount)
                yield own._replace(ordinal=twins.index(panel), doubt=doubt)


def _claims(panel: Panel, loads: list[Figure]) -> Iterator[tuple[Quote, str, Figure, list[Figure]]]:
    for total in panel.totals:
        words, values = total.label.text.upper(), powers(total)
        if not values or not _WHOLE.fullmatch(words) or is_adjusted(words.replace("PER", "")):
            continue
        named = _PHASE.search(words)
        phases = _by_phase(panel)
        if named:
            letter = named[1] or named[2]
            if "ABC".index(letter) < len(phases):
                yield total.label, f"phase {letter}", values[0], phases["ABC".index(letter)]
        elif len(values) == 1 or (len(values) == 2 and _holds(values[0], loads)):
            # A second figure beside the connected load is the calculated one.
            yield total.label, "the connected load", values[0], loads
        elif len(values) == len(phases):
            for letter, stated, parts in zip("ABC", values, phases, strict=False):
                yield total.label, f"phase {letter}", stated, parts
        elif len(values) == 2 and len(phases) == 3:
            yield total.label, "the connected load", values[0], loads


def _by_phase(panel: Panel) -> list[list[Figure]]:
    """Each phase's loads, where the circuits' numbers and the loads' columns tell the same story."""
    loaded = [circuit for circuit in panel.circuits if circuit.loads]
    if any(len(c.loads) != len(c.numbers) for c in loaded):
        return _by_column([[f for f in map(figure, c.loads) if f] for c in loaded])
    placed = [(n, f) for c in loaded for n, f in zip(c.numbers, map(figure, c.loads), strict=True) if f]
    for count, abreast in ((3, 2), (2, 2), (3, 1), (2, 1)):
        phases = [[f for n, f in placed if (n - 1) // abreast % count == at] for at in range(count)]
        boxes = [(at, f.quote.box) for at, own in enumerate(phases) for f in own]
        if not any(a < b and one.x_overlap(other) > 0 for a, one in boxes for b, other in boxes):
            return phases
    return []


def _by_column(rows: list[list[Figure]]) -> list[list[Figure]]:
    """A distribution board gives each feeder one number, and its three phases abreast."""
    heads = sorted((f.quote.box for f in max(rows, key=len)), key=lambda box: box.x0)
    columns = [[f for row in rows for f in row if f.quote.box.x_overlap(head) > 0] for head in heads]
    return columns if len(columns) == 3 and sum(map(len, columns)) == sum(map(len, rows)) else []


def _scale(stated: Figure, parts: list[Figure]) -> float:
    """Circuits in VA are often totalled in kVA."""
    amount = added(parts)
    if not stated.amount or not amount:
        return 1
    return min((1, 1000, 0.001), key=lambda k: max(k * amount / stated.amount, stated.amount / (k * amount)))


def _holds(stated: Figure, parts: list[Figure]) -> bool:
    scale = _scale(stated, parts)
    amount = scale * added(parts)
    slack = rounding(stated, (f._replace(step=f.step * scale) for f in parts if f.amount))
    return amount * (1 - VECTOR_SUM) - slack <= stated.amount <= amount * (1 + THREE_FIGURES) + slack


def _sum(sheet: Sheet, panel: Panel, label: Quote, what: str, stated: Figure, parts: list[Figure]) -> Sum:
    amount, shown = _scale(stated, parts) * added(parts), tuple(f for f in parts if f.amount)
    holds = _holds(stated, parts)
    named = None if stated.unit else re.search(r"\bK?(?:VA|W)\b", label.text, re.IGNORECASE)
    unit = named[0] if named else ""
    return Sum(sheet, "panels", panel_label(panel), 0, what, stated, shown, amount, holds, unit=unit)


def _doubt(boards: Boards, sheet: Sheet, panel: Panel, more: bool) -> str:
    """Loads that were not read can explain a total that is more than the circuits, never one that is less."""
    if not more:
        return ""
    name = panel.name and panel_key(panel.name.text)
    sections = [p for _, p in boards.schedules if p.name and panel_key(p.name.text) == name]
    around = panel.box.grown(0, 0.2 * panel.box.height)
    fed = any(_FED_THROUGH.search(text.text) for text in sheet.texts if around.holds(text.box))
    if not panel.whole or sections[1:] or fed:
        return "Some of the panel's load may be scheduled elsewhere."
    read = {load.box for circuit in panel.circuits for load in circuit.loads}
    rows = [c.number.box for c in panel.circuits]
    top, bottom = min(box.y0 for box in rows), max(box.y1 for box in rows)
    for text in sheet.texts:
        own = figure(text.quote) if top < text.box.cy < bottom else None
        in_column = own and own.amount and any(box.x0 < text.box.cx < box.x1 for box in read)
        if in_column and not any(box.touches(text.box) and box.holds(text.box) for box in read):
            return "Not every load of the panel was read."
    return ""
