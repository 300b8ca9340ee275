"""Which family of tags belongs to which schedule, learnt from the marks that they share."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from pipeline.link.partners import MOST, inclusions
from pipeline.link.tagging.families import (
    Family,
    free_tags,
    is_symbol,
    keynote_outlines,
    size_classes,
    stem_of,
)
from pipeline.link.tagging.schedules import Schedule, schedules_of, trade_of
from pipeline.model.drawing_set import DrawingSet, once_a_set
from pipeline.model.geometry import union
from pipeline.model.labels import LabelledSet
from pipeline.model.old_work import is_old_title
from pipeline.model.parts.tags import Tag
from pipeline.model.sheet import Sheet
from pipeline.model.values.marks import mark_key, pattern_of, series_of
from pipeline.read.view_map import view_at

#: A family is a schedule's own if it holds this share as many of its marks as the fullest does.
FAIR_SHARE = 0.3

_ARCHITECTS = {"Architectural", "Interiors", "General", ""}
_NAMES_MARKS = re.compile(
    r"(?!.*(?:NOTE|SYMBOL|ABBR|,)).{0,30}(?:SCHEDULE|TYPE|LEGEND|ELEVATION|ASSEMBL)"
).match
_SERIAL = re.compile(r"\d\d").fullmatch
_SPACED = re.compile(r"(([A-Z]{2,5})(?: ?#|[ _]))\d{1,3}(?:[.-]\d{1,2})?[A-Z]?").fullmatch
_KEY_TITLE = re.compile(r"\b(?:LEGENDS?|SYMBOLS?|ABBREVIATIONS|TYPES|SCHEDULES?)\b", re.IGNORECASE).search
_DRAWING_TITLE = re.compile(r"\b(?:PLANS?|ELEVATIONS?|RCP|DIAGRAMS?|RISERS?)\b", re.IGNORECASE).search


class Placed(NamedTuple):
    sheet: Sheet
    tag: Tag
    key: str
    series: str

    @property
    def title(self) -> str:
        return title_at(self.sheet, self.tag.view)

    @property
    def is_sample(self) -> bool:
        """Whether it stands in a legend or a drawing of types, where it explains a mark."""
        return bool(_KEY_TITLE(self.title)) and not _DRAWING_TITLE(self.title)


def title_at(sheet: Sheet, view: int | None) -> str:
    return (sheet.title or "") if view is None else sheet.views[view].title.text


def shows_old_work(sheet: Sheet, view: int | None) -> bool:
    return is_old_title(title_at(sheet, view)) or is_old_title(sheet.title or "")


#: Tags by `mark_key`.
Marks = dict[str, list[Placed]]


@dataclass(frozen=True)
class Style:
    """A schedule, and the tags that are its."""

    schedule: Schedule
    #: The tags that it lists.
    listed: list[Placed] = field(default_factory=list)
    #: The tags that are drawn and spelled like those, and that it does not list.
    strays: list[Placed] = field(default_factory=list)


def by_key(tags: Iterable[Placed]) -> Marks:
    found: Marks = {}
    for placed in tags:
        found.setdefault(placed.key, []).append(placed)
    return found


class Tagging:
    def __init__(self, drawings: DrawingSet) -> None:
        self.drawings = drawings
        self.schedules = schedules_of(drawings)
        self.panels = {p.name.text.upper() for sheet in drawings.sheets for p in sheet.panels if p.name}
        #: The schedules that list each key, and each series.
        self.listing: dict[str, list[Schedule]] = {}
        self.of_series: dict[str, list[Schedule]] = {}
        for schedule in self.schedules:
            for index, names in ((self.listing, schedule.entries), (self.of_series, schedule.by_series)):
                for name in names:
                    index.setdefault(name, []).append(schedule)

    @cached_property
    def tags(self) -> list[Placed]:
        """Without circuits: `LP-7` is no item of a schedule where LP is a panel."""
        sheets = self.drawings.sheets
        found = (self._placed(s, tag) for s in sheets for tag in (*free_tags(s), *self._spaced(s)))
        return [p for p in found if p.key in self.listing or p.tag.mark.rpartition("-")[0] not in self.panels]

    def _spaced(self, sheet: Sheet) -> Iterator[Tag]:
        """`FCU 3` could be any word and number, unless a schedule spells its marks so."""
        for text in sheet.texts:
            if spaced := _SPACED(text.text):
                marks = (each.by_series[spaced[2]].mark for each in self.of_series.get(spaced[2], ()))
                tabled = (table.box.holds(text.box) for table in sheet.tables)
                if any(mark.startswith(spaced[1]) for mark in marks) and not any(tabled):
                    yield Tag(text.quote, None, view_at(sheet.views, text.box), size=round(text.size, 1))

    def _placed(self, sheet: Sheet, tag: Tag) -> Placed:
        """The schedules say whether `CD` over `250` is a type and its flow, and `P` over `16` one mark."""
        under = tag.labels[0] if tag.outline and tag.labels else None
        if under and tag.mark in self.of_series and tag.mark not in self.listing and _SERIAL(under.text):
            words = f"{tag.mark} {under.text}"
            if mark_key(words) in self.listing or under.text[-1] not in "05":
                quote = tag.quote._replace(text=words, box=union([tag.quote.box, under.box]))
                tag = replace(tag, quote=quote, labels=tag.labels[1:])
        upper, _, lower = tag.quote.text.partition(" ")
        key = mark_key(tag.mark)
        stacked = lower.isdecimal() and key not in self.listing and upper not in self.of_series
        if stacked and (upper in self.listing or (len(lower) > 2 and lower[-1] in "05")):
            return Placed(sheet, replace(tag, quote=tag.quote._replace(text=upper)), upper, "")
        return Placed(sheet, tag, key, series_of(key))

    @cached_property
    def by_key(self) -> Marks:
        return by_key(self.tags)

    @cached_property
    def _pointers(self) -> list[Placed]:
        """A list's own keys are read as tags too, but show nothing of what points to it."""
        lists = (schedule for schedule in self.schedules if not schedule.is_whole)
        keys = {(e.sheet.ref, e.cell.box) for each in lists for rows in each.entries.values() for e in rows}
        return [placed for placed in self.tags if (placed.sheet.ref, placed.tag.quote.box) not in keys]

    @cached_property
    def styles(self) -> list[Style]:
        styles = {schedule: Style(schedule) for schedule in self.schedules}
        for schedule, listed, strays in (*self._by_series(), *self._by_family(), *self._by_label()):
            styles[schedule].listed.extend(listed)
            styles[schedule].strays.extend(strays)
        return [
            Style(schedule, _once(style.listed), _once(style.strays))
            for schedule, style in styles.items()
            if style.listed or schedule.is_whole
        ]

    def _by_series(self) -> Iterator[tuple[Schedule, list[Placed], list[Placed]]]:
        """`EF-1` is a mark however it is drawn, and in whatever discipline."""
        families = defaultdict(list)
        for placed in self._pointers:
            if _is_distinct(placed) and placed.series in self.of_series:
                families[trade_of(placed.sheet), placed.series].append(placed)
        for (trade, series), tags in families.items():
            own, holders = by_key(tags), self.of_series[series]
            found = {holder: own.keys() & holder.entries for holder in holders}
            home = max(holders, key=lambda each: (each.is_whole, len(found[each]), each.trade == trade))
            count = len(found[home])
            expected = home.is_whole and (2 * count >= len(own) or home.trade == trade)
            if expected or count >= max(2, MOST * len(own)):
                # The stair `ST21` is not of the tanks `ST-1` and `ST-2`.
                marks = [home.by_series[series].mark, *(own[key][0].tag.mark for key in found[home])]
                starts = {pattern_of(mark)[:2] for mark in marks}
                alike = (p for p in tags if pattern_of(p.tag.mark)[:2] in starts)
                yield home, [], [p for p in alike if p.key not in home.entries]
                for holder in (holder for holder in holders if holder is home or holder.is_whole):
                    yield holder, [p for p in tags if p.key in holder.entries], []

    def _by_family(self) -> Iterator[tuple[Schedule, list[Placed], list[Placed]]]:
        """`1`, `A` and `P1` could be anything, so their outline and size must say what they are."""
        classes, families = size_classes(placed.tag for placed in self.tags), defaultdict(list)
        keynotes = {sheet.ref: keynote_outlines(sheet) for sheet in self.drawings.sheets}
        for placed in self._pointers:
            tag, short = placed.tag, placed.key.isdecimal() and len(placed.key) < 3
            # A short number in a triangle is a revision.
            if not short or tag.outline not in ("triangle", *keynotes[placed.sheet.ref]):
                family = Family(trade_of(placed.sheet), tag.outline, classes[tag.outline, tag.size])
                families[family].append(placed)
        marks = {family: by_key(tags) for family, tags in families.items()}
        shared: dict[Schedule, dict[Family, set[str]]] = defaultdict(dict)
        for pair in inclusions(marks, {s: s.entries for s in self.schedules}, most=0, fewest=1):
            own = marks[pair.labels]
            if found := {key for key in pair.found if _may_be(own[key][0], pair.keys)}:
                shared[pair.keys][pair.labels] = found
        taken: dict[Family, set[str]] = defaultdict(set)
        partners = [
            (s, family, found) for s, fits in shared.items() for family, found in _own(s, fits, marks)
        ]
        for _, family, found in partners:
            taken[family] |= found
        for schedule, family, found in partners:
            own = marks[family]
            rest = {key: tags for key, tags in own.items() if key not in taken[family]}
            listed = [placed for key in sorted(found) for placed in own[key]]
            strays = list(_strays(schedule, listed, rest))
            sure = schedule.is_whole and at_home(family.trade, schedule.trade)
            if sure or len(found) >= max(2, MOST * (len(found) + len(by_key(strays)))):
                yield schedule, listed, strays

    def _by_label(self) -> Iterator[tuple[Schedule, list[Placed], list[Placed]]]:
        labels = self.drawings.labels if isinstance(self.drawings, LabelledSet) else ()
        for label, schedule in ((label, s) for label in labels if label.home for s in self.schedules):
            keys = schedule.entries
            if any(entry.table is label.home for entries in keys.values() for entry in entries):
                tags = [p for p in self.tags if (p.sheet.ref, p.tag.quote.box) in label.places]
                yield schedule, [p for p in tags if p.key in keys], [p for p in tags if p.key not in keys]


@once_a_set
def tagging_of(drawings: DrawingSet) -> Tagging:
    return Tagging(drawings)


def _once(tags: Iterable[Placed]) -> list[Placed]:
    return list({id(placed.tag): placed for placed in tags}.values())


def _is_distinct(placed: Placed) -> bool:
    return len(placed.series) > 1


def at_home(trade: str, other: str) -> bool:
    return trade == other or {trade, other} <= _ARCHITECTS


def _may_be(placed: Placed, schedule: Schedule) -> bool:
    """Whether it can be the thing that the schedule lists under its key."""
    near, tag = at_home(trade_of(placed.sheet), schedule.trade), placed.tag
    if placed.series:
        spelled = pattern_of(tag.mark)[:2] == pattern_of(schedule.entries[placed.key][0].mark)[:2]
        return _is_distinct(placed) or spelled or (near and tag.outline is not None)
    if not near or not (schedule.is_whole or _NAMES_MARKS(schedule.title)):
        return False
    # A bare number is mostly a dimension, and a bare letter a symbol.
    return tag.outline is not None or schedule.kind == ("luminaire" if placed.key.isalpha() else "door")


def _own(
    schedule: Schedule, fits: dict[Family, set[str]], marks: dict[Family, Marks]
) -> Iterator[tuple[Family, set[str]]]:
    """Of the families that share marks with the schedule, those that are its."""
    plain = {family: {key for key in found if not series_of(key)} for family, found in fits.items()}
    most = max(map(len, plain.values()))
    # Numbers and letters are shared with rooms and keynotes, so only one outline can be right for them.
    best = max(
        fits,
        key=lambda family: (
            2 * len(plain[family]) >= most,
            family.outline is not None,
            family.outline != "rectangle" or schedule.kind != "door",
            len(plain[family]),
            -len(marks[family]),
        ),
    )
    # Any numbered tags share 1, 2 and 3 with any numbered schedule.
    rows = [key for key in schedule.entries if not series_of(key)]
    chance = all(len(key) < 3 and key.isdecimal() for key in plain[best]) and 2 * len(plain[best]) < len(rows)
    fullest: Counter[str] = Counter()
    for family, found in fits.items():
        fullest[family.trade] = max(fullest[family.trade], len(found - plain[family]))
    for family, found in fits.items():
        lettered = found - plain[family]
        kept = lettered if len(lettered) >= FAIR_SHARE * fullest[family.trade] else set()
        # An enlarged plan has few of the tags, in another size.
        enough = len(plain[family]) >= min(FAIR_SHARE * most, max(2, MOST * len(marks[family])))
        if enough and not chance and family.outline == best.outline:
            kept |= plain[family]
        if kept:
            yield family, kept


def _strays(schedule: Schedule, listed: list[Placed], rest: Marks) -> Iterator[Placed]:
    """The rest of a family, as far as it is spelled like the listed part, and is the smaller part."""
    known = by_key(placed for placed in listed if not _is_distinct(placed))
    stems = {stem_of(tags[0].tag.mark) for tags in known.values()}
    stems |= {stem_of(entries[0].mark) for entries in schedule.entries.values()} if known else set()
    sheets = {placed.sheet.ref for placed in listed if not placed.series}
    others: list[Placed] = []
    for tags in rest.values():
        first = tags[0]
        if _is_distinct(first) or stem_of(first.tag.mark) not in stems:
            continue
        if first.series and first.series in schedule.by_series:
            yield from tags
        elif first.tag.outline:
            # A number or a letter means something else on a sheet where none is the schedule's.
            others += [p for p in tags if len(known) > 1 and (p.series or p.sheet.ref in sheets)]
        elif not first.series and not is_symbol(first.key):
            others += [p for p in tags if p.sheet.ref in sheets and _may_be(p, schedule)]
    others = [placed for placed in others if not placed.is_sample]
    if len(by_key(listed)) >= max(2, len(by_key(others))):
        yield from others
