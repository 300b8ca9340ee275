"""Dates as title blocks and indexes print them."""

from __future__ import annotations

import re
from datetime import date

_MONTHS = ("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC")
_MONTH = rf"(?:{'|'.join(_MONTHS)})(?:UARY|RUARY|CH|IL|E|Y|UST|T|TEMBER|OBER|EMBER)?\.?"
_YEAR = r"(?:(?:19|20)\d\d|\d\d)"
DATE = re.compile(
    rf"(?<![\w./-])(?:(?:19|20)\d\d[-./]\d\d?[-./]\d\d?|\d\d?[-./]\d\d?[-./]{_YEAR}"
    rf"|\d\d?[- ]?{_MONTH}[-, ]*{_YEAR}|{_MONTH} \d\d?(?:ST|ND|RD|TH)?,? (?:19|20)\d\d)"
    # OCR runs a date into the word after it.
    r"(?:(?![\w/\"-])|(?<=\d{4})(?=[A-Z]{4}))",
    re.IGNORECASE,
)
#: Two-digit years from this one on are of the last century.
OLDEST_YEAR = 60


def iso_date(text: str) -> str | None:
    """The first date in `text`. `05.03.2017` is read month first, unless that gives no date."""
    found = DATE.search(text)
    if not found:
        return None
    numbers = [int(digits) for digits in re.findall(r"\d+", found[0])]
    if named := re.search(_MONTH, found[0].upper()):
        month, (day, year) = _MONTHS.index(named[0][:3]) + 1, numbers
    elif numbers[0] > 31:
        year, month, day = numbers
    else:
        month, day, year = numbers
        if month > 12:
            month, day = day, month
    if year < 100:
        year += 1900 if year >= OLDEST_YEAR else 2000
    try:
        return date(year, month, day).isoformat()
    except ValueError:
        return None
