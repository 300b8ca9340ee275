from collections.abc import Iterable

from pipeline.checks.check import cite
from pipeline.page import Quote
from pipeline.report.schema import Fact
from pipeline.sheet import Sheet


def fact(value: str, sheet: Sheet, quotes: Iterable[Quote], role: str) -> Fact:
    return Fact(value=value, evidence=tuple(cite(sheet, quote, role) for quote in quotes))
