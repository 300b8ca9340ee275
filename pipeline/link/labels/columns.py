"""The roles that a model may give a column, and what its cells must then hold."""

import re
from collections.abc import Callable, Sequence

from pipeline.model.parts.tables import Table
from pipeline.model.values.lengths import parse_length
from pipeline.model.values.marks import is_mark, marks_in
from pipeline.read.tables.roles import BLANK, MOST, VOLTS

_BY = re.compile(r" ?[X×] ?|(?<=\d\d) ?/ ?(?=\d[\d.,]{2})")


def _is_marks(text: str) -> bool:
    marks = marks_in(text)
    return bool(marks) and all(map(is_mark, marks))


def _is_size(text: str) -> bool:
    sides = _BY.split(text)
    return len(sides) > 1 and all(parse_length(side.rstrip(" WH")) for side in sides)


def _amount(units: str) -> Callable[[str], object]:
    return re.compile(rf"\d[\d.,/ -]*(?:{units})?\.?").fullmatch


_has_words = re.compile(r"[^\W\d_]{2}").search
_has_letters = re.compile(r"[^\W\d_]").search
_is_code = re.compile(r".{1,30}").fullmatch
_AMPS = _amount("A|AMPS?")

HOLDS: dict[str, Callable[[str], object]] = {
    **dict.fromkeys(("mark", "room"), _is_marks),
    **dict.fromkeys(("width", "height", "thickness", "ceiling_height"), parse_length),
    **dict.fromkeys(("name", "description", "manufacturer", "use", "remarks"), _has_words),
    **dict.fromkeys(("material", "frame", "floor", "base", "wall", "ceiling"), _has_letters),
    **dict.fromkeys(("type", "model", "hardware", "level", "panel"), _is_code),
    **dict.fromkeys(("amps", "mca", "mocp", "breaker"), _AMPS),
    **dict.fromkeys(("count", "load"), str.isdecimal),
    "size": _is_size,
    "rating": re.compile(
        r"(?:[A-Z]{1,3}2? ?-?)?(?:20|30|45|60|90|120|180)\b.*|[\d/. -]+(?:H|MIN).*"
    ).fullmatch,
    "volts": re.compile(rf"(?:{VOLTS}Y? ?[/-] ?)?{VOLTS} ?(?:V|VAC|VOLTS?)?").fullmatch,
    "volts_phase": re.compile(rf"{VOLTS} ?V? ?[/,-].*[13].*").fullmatch,
    "phase": re.compile(r"[13] ?(?:PH?|Ø|~)?").fullmatch,
    "power": _amount("K?W|K?VA|HP"),
    "airflow": _amount("CFM|L/S|M[3³]/H"),
    "area": _amount(r"SF|SQ\.? ?FT|M[2²]"),
    "factor": _amount("GROSS|NET|SF"),
}
KEYS = ("mark", "room")


def cells_in(table: Table, at: int) -> list[str]:
    """In capitals, less the blank ones."""
    texts = (cell.text.upper() for row in table.rows if (cell := row.cells[at]))
    return [text for text in texts if not BLANK.fullmatch(text)]


def bears_out(role: str, cells: Sequence[str]) -> bool:
    """Most cells are enough, since the rest may be the very slips to find."""
    if role not in HOLDS or (role == "mark" and not _tell_rows_apart(cells)):
        return False
    return sum(bool(HOLDS[role](cell)) for cell in cells) > MOST * len(cells)


def _tell_rows_apart(cells: Sequence[str]) -> bool:
    """Small numbers that repeat are counts."""
    small = all(cell.isdecimal() and len(cell) < 3 for cell in cells)
    return len(set(cells)) == len(cells) if small else len(set(cells)) > MOST * len(cells)
