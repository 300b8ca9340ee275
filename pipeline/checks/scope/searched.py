"""The sheets that would hold a thing, and whether their silence proves that it is absent."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection
from typing import NamedTuple

from pipeline.checks.phrases import listed
from pipeline.checks.references.listings import listings
from pipeline.link.tagging.schedules import trade_of
from pipeline.model.drawing_set import DrawingSet
from pipeline.model.phrases import counted
from pipeline.model.sheet import Sheet, Unread
from pipeline.model.sheet_number import discipline_of

#: An unread part with this share of its page could be a small schedule.
ROOM_FOR_A_TABLE = 0.005
#: With no index, fewer sheets of a discipline than this, or any number with no plan, are an extract.
FEWEST_UNINDEXED = 5
#: With no index, so many references to absent sheets, for each sheet, are slips and no sign of an extract.
STALE = 0.05
MOST_NAMED = 40

_SERIES = re.compile(r"\D*\d").match


class Search(NamedTuple):
    sheets: list[Sheet]
    #: Why they prove nothing, as a clause. Empty where they do.
    obstacle: str

    @property
    def names(self) -> str:
        """Such as "3 sheets (P101, P102 and P501)"."""
        return f"{counted(len(self.sheets), 'sheet')} ({listed((s.name for s in self.sheets), MOST_NAMED)})"


class Home(NamedTuple):
    """The sheet whose title says that it holds the thing."""

    sheet: Sheet
    #: The thing's names.
    named: re.Pattern[str]

    def may_go_on(self, number: str, words: str) -> bool:
        """Whether a reference leads to more of it: by naming the thing, or to a sheet of the same series."""
        series = _SERIES(self.sheet.name)
        return bool(self.named.search(words)) or not series or number.startswith(series[0])


def search(
    drawings: DrawingSet,
    trades: Collection[str],
    home: Home | None = None,
    hides: Callable[[Sheet], bool] | None = None,
) -> Search:
    """Of these disciplines, the set need have only one. A page with no number could be of any."""
    own = [sheet for sheet in drawings.sheets if not sheet.spec and trade_of(sheet) in trades]
    sheets = own + [sheet for sheet in drawings.unnumbered if "" not in trades]
    unread = list(filter(hides or may_hide, sheets))
    return Search(sheets, _obstacle(drawings, trades, own, unread, home))


def _obstacle(
    drawings: DrawingSet, trades: Collection[str], own: list[Sheet], unread: list[Sheet], home: Home | None
) -> str:
    if not own:
        return f"the set has no {' or '.join(trade.lower() or 'such' for trade in trades)} sheets"
    indexed = [row.number for row in listings(drawings) if (discipline_of(row.number) or "") in trades]
    if absent := [number for number in indexed if not drawings.find(number)]:
        return f"the set lacks {listed(absent)}"
    if unread:
        return f"not all of {listed(sheet.name for sheet in unread)} could be read"
    if indexed:
        return ""
    dead = [
        (callout.sheet, (callout.note or callout.quote).text.upper())
        for sheet in own
        for callout in sheet.callouts
        if callout.sheet and discipline_of(callout.sheet) in trades and not drawings.find(callout.sheet)
    ]
    dead = [(number, words) for number, words in dead if not home or home.may_go_on(number, words)]
    lacking = list(dict.fromkeys(number for number, _ in dead))
    if len(lacking) > STALE * len(own) or any("SCHED" in words for _, words in dead):
        return f"the set has no index of these sheets, and lacks {listed(lacking)}, which they refer to"
    planned = any("PLAN" in (sheet.title or "").upper() for sheet in own)
    return "" if planned and len(own) >= FEWEST_UNINDEXED else "no index shows that the set is whole"


def may_hide(sheet: Sheet, but: Collection[Unread] = ()) -> bool:
    least = ROOM_FOR_A_TABLE * sheet.width * sheet.height
    blank = bool(sheet.failure) or sheet.text_source == "none"
    parts = (part for part in sheet.unread if part not in but)
    return blank or any(part.fault or part.box is None or part.box.area >= least for part in parts)
