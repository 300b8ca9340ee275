"""Amounts with units, as drawings write them: `9'-0"`, `3 1/2"`, `900 mm`, `4,000 PSI`."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple


class Quantity(NamedTuple):
    amount: float
    #: The base unit of its kind: `in` for every length, `psi` for every strength.
    unit: str
    #: How far the true amount can lie from the printed one through rounding, in the base unit.
    slack: float = 0.0
    #: For a metric amount, the slack against another metric one, where nothing was converted.
    metric_slack: float | None = None

    def agrees(self, other: Quantity) -> bool:
        slack = max(self.slack, other.slack)
        if self.metric_slack is not None and other.metric_slack is not None:
            slack = max(self.metric_slack, other.metric_slack)
        return self.unit == other.unit and abs(self.amount - other.amount) <= slack + 1e-6


class FoundQuantity(NamedTuple):
    quantity: Quantity
    start: int
    end: int


#: Each way to write a unit, with its base unit and how many of those it is.
UNITS: dict[str, tuple[str, float]] = {
    spelling: (base, factor)
    for base, factor, spellings in (
        ("in", 1, "\" '' IN INCH INCHES"),
        ("in", 12, "' FT FOOT FEET"),
        ("in", 1 / 25.4, "MM"),
        ("in", 1 / 2.54, "CM"),
        ("in", 1 / 0.0254, "M"),
        ("sf", 1, "SF S.F SQFT SQ.FT FT² GSF NSF"),
        ("sf", 10.7639, "M² M2 SQM"),
        ("psi", 1, "PSI"),
        ("psi", 1000, "KSI"),
        ("psi", 145.038, "MPA"),
        ("psf", 1, "PSF"),
        ("psf", 1000, "KSF"),
        ("psf", 20.8854, "KPA"),
        ("lb", 1, "LB LBS"),
        ("lb", 1000, "KIP KIPS"),
        ("cfm", 1, "CFM"),
        ("cfm", 2.11888, "L/S"),
        ("gpm", 1, "GPM"),
        ("gal", 1, "GAL GALLON GALLONS"),
        ("btuh", 1, "BTU BTUH BTU/H BTU/HR"),
        ("btuh", 1000, "MBH"),
        ("btuh", 12000, "TON TONS"),
        ("v", 1, "V VAC VOLT VOLTS"),
        ("a", 1, "A AMP AMPS"),
        ("w", 1, "W WATT WATTS"),
        ("w", 1000, "KW"),
        ("va", 1, "VA"),
        ("va", 1000, "KVA"),
        ("hp", 1, "HP"),
        ("min", 1, "MIN MINUTE MINUTES"),
        ("min", 60, "HR HRS HOUR HOURS"),
        ("ga", 1, "GA GAGE GAUGE"),
        ("mil", 1, "MIL MILS"),
        ("mph", 1, "MPH"),
        ("%", 1, "%"),
    )
    for spelling in spellings.split()
}
#: In running text these are more often a letter of a mark, or "minimum".
_AMBIGUOUS = {"A", "W", "M", "M2", "MIN"}
#: Inches. Drafting programs print lengths to the nearest eighth or finer.
LENGTH_SLACK = 1 / 16
#: Metric sizes are inch sizes rounded, and the other way round, by up to this share.
CONVERSION_SLACK = 0.016
_METRIC = {"MM", "CM", "M", "M²", "M2", "SQM", "MPA", "KPA", "L/S"}

_MARKS = str.maketrans("’‘′´“”″–—−‐\u00ad⁄\u00a0", "''''\"\"\"-----/ ")
_FRACTION = r"(?:\d{1,2}/[1-9]\d?(?!\d)|[¼½¾⅛⅜⅝⅞])"
#: A comma before one or two digits, or after a lone 0, cannot part thousands: `7,5`, `1.250,75`, `0,125`.
#: With a third number, as in `1,3,5`, it is a list.
_WITH_COMMA = r"(?<!\d,)(?:(?:\d{1,3}(?:\.\d{3}){1,2}|\d{1,6}),\d\d?|0,\d{3,6})(?!\d|[,./]\d)"
_DECIMAL = rf"{_WITH_COMMA}|(?:\d{{1,3}}(?:,\d{{3}}){{1,3}}|\d{{1,9}})(?:\.\d{{1,6}})?|\.\d{{1,6}}"
_NUMBER = rf"(?:\d{{1,4}}[ -]{_FRACTION}|\d{{0,4}}[¼½¾⅛⅜⅝⅞]|{_FRACTION}|{_DECIMAL})"
_UNIT = "|".join(
    re.escape(unit).replace("SQ\\.", r"SQ\.? ?") + ("(?![A-Z0-9])" if unit[-1].isalnum() else "")
    for unit in sorted(UNITS, key=len, reverse=True)
)
_QUANTITY = re.compile(
    r"(?<![\d./])(?<![A-WYZ])(?P<minus>(?<![\w\"'])-(?=\d))?(?:"
    rf"(?P<feet>\d{{1,5}}) ?(?:'|FT\.?)(?: ?- ?| )?(?P<inches>{_NUMBER})(?: ?(?:\"|''|IN\b)|$)"
    rf"|(?P<number>{_NUMBER})[ -]?(?P<unit>(?a:{_UNIT})))",
    re.IGNORECASE,
)
_HAS_DECIMAL_COMMA = re.compile(_WITH_COMMA).fullmatch
#: Amounts in these never run to thousands, so `2,700 M` is 2.7 metres.
_SMALL_METRIC = {"M", "MPA", "KPA"}
_BARE = re.compile(rf"\+?(-?)({_NUMBER})")
_ASIDE = re.compile(r"[\s.,;:()±+~=@]*(?:(?:A\.?F\.?F|TYP|MIN|MAX|CLR|NOM|O\.?C|EL|ELEV)\b[\s.,;:()=]*)*")


def find_quantities(text: str) -> list[FoundQuantity]:
    """Every amount in running text that names its unit."""
    return [
        FoundQuantity(_quantity(match), *match.span())
        for match in _QUANTITY.finditer(text.translate(_MARKS))
        if _spelling(match) not in _AMBIGUOUS
    ]


@lru_cache(maxsize=16384)
def parse_quantity(text: str, unit: str | None = None) -> Quantity | None:
    """The one amount that a cell or a label holds. A bare number takes `unit`, a key of `UNITS`."""
    plain = " ".join(text.translate(_MARKS).upper().split())
    if bare := _BARE.fullmatch(plain):
        return _measure(bare[2], unit.upper(), bool(bare[1])) if unit else None
    match = _QUANTITY.search(plain)
    if match and _ASIDE.fullmatch(plain, 0, match.start()) and _ASIDE.fullmatch(plain, match.end()):
        return _quantity(match)
    return None


@lru_cache(maxsize=16384)
def parse_number(text: str) -> float | None:
    bare = _BARE.fullmatch(text.translate(_MARKS).strip())
    return bare and _number(bare[2]) * (-1 if bare[1] else 1)


def feet_and_inches(inches: float) -> str:
    """`6'-8 1/2"`, to the nearest sixteenth."""
    whole, part = divmod(round(abs(inches) * 16), 16)
    fraction = " {}/{}".format(*(part / 16).as_integer_ratio()) if part else ""
    return f"{'-' if inches <= -1 / 32 else ''}{whole // 12}'-{whole % 12}{fraction}\""


def _spelling(match: re.Match[str]) -> str:
    return re.sub(r"^SQ\.? ?F", "SQF", (match["unit"] or "").upper())


def _quantity(match: re.Match[str]) -> Quantity:
    if not match["feet"]:
        return _measure(match["number"], _spelling(match), bool(match["minus"]))
    inches = 12 * int(match["feet"]) + _number(match["inches"])
    return Quantity(-inches if match["minus"] else inches, "in", LENGTH_SLACK if inches > 12 else 0)


def _measure(number: str, spelling: str, negative: bool) -> Quantity:
    base, factor = UNITS[spelling]
    number = _with_point(number, spelling)
    amount = _number(number) * factor
    decimals = len(number.partition(".")[2])
    slack = 0.5 * factor * 10**-decimals if decimals else 0.0
    metric_slack = slack if spelling in _METRIC else None
    if spelling in _METRIC and decimals < 3 and number.endswith(("0", "5")):
        slack = max(slack, min(amount * CONVERSION_SLACK, 50 * factor))
    elif spelling in _METRIC:
        slack = max(slack, 0.5 * factor * 10**-decimals)
    return Quantity(-amount if negative else amount, base, slack, metric_slack)


def _with_point(number: str, spelling: str = "") -> str:
    if _HAS_DECIMAL_COMMA(number) or (spelling in _SMALL_METRIC and re.fullmatch(r"\d{1,3},\d{3}", number)):
        return number.replace(".", "").replace(",", ".")
    return number


def _number(text: str) -> float:
    if not text[-1].isdecimal():
        return int(text[:-1].strip(" -") or 0) + unicodedata.numeric(text[-1])
    if "/" not in text:
        return float(_with_point(text).replace(",", ""))
    *whole, above, below = re.split(r"[ /-]", text)
    return sum(map(int, whole)) + int(above) / int(below)
