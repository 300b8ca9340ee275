"""Values that the set writes twice, found by their agreeing: no heading or unit need be known."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pipeline.facts.fact import NAME, Fact, Source
from pipeline.facts.table import Keyed, facts_of
from pipeline.link.agreement import agreement
from pipeline.link.partners import Inclusion, Labels, inclusions
from pipeline.link.tagging.styles import shows_old_work
from pipeline.model.drawing_set import DrawingSet, once_a_set
from pipeline.model.page import EXACT
from pipeline.model.parts.tables import Table
from pipeline.model.values.compare import same_area, same_statement

#: The share of values that must agree before the rest are exceptions, unless there is only one.
MOST = 0.8
#: Under other headings, this many different values must agree before it is more than chance.
TELLING = 3

_Part = tuple[Source, str]
_Columns = dict[str, Keyed]


class Mirrored(NamedTuple):
    """A value, and what another place says of the same thing."""

    ours: Fact
    theirs: list[Fact]
    agrees: bool
    #: For a fingerprint and for people, where the thing's mark does not say enough.
    subject: str = ""
    called: str = ""


def table_of(cell: Fact) -> Table | None:
    return next((t for t in cell.sheet.tables if any(cell.name in row.cells for row in t.rows)), None)


@once_a_set
def mirrored_values(drawings: DrawingSet) -> list[Mirrored]:
    facts = facts_of(drawings)
    tables: dict[_Part, _Columns] = defaultdict(lambda: defaultdict(lambda: defaultdict(list)))
    labels: dict[object, Keyed] = defaultdict(lambda: defaultdict(list))
    for source in facts.sources:
        columns = facts.columns(source)
        if source.kind == "table" and _is_schedule(next(iter(columns[NAME].values()))[0]):
            for fact in (fact for column in columns.values() for fact in _all(column)):
                if not shows_old_work(fact.sheet, None):
                    tables[source, fact.sheet.name][fact.attribute][fact.thing].append(fact)
        elif source.kind in ("tags", "rooms"):
            for family, label in _by_position(columns.get("label", {})):
                labels[family][label.thing].append(label)
    keys = {part: columns[NAME] for part, columns in tables.items()}
    found = [each for family in labels.values() for each in _between_views(family)]
    for family, part in _few_copies(inclusions(labels, keys, most=0)):
        found += _against_rows(labels[family], tables[part])
    for ours, theirs in _few_copies(inclusions(keys, keys, most=0.5, fewest=1)):
        found += _between_tables(tables[ours], tables[theirs])
    return found


def _few_copies(pairs: Iterable[Inclusion[Labels, _Part]]) -> Iterator[tuple[Labels, _Part]]:
    """Two copies of a schedule do for all, so that time stays linear."""
    met: Counter[tuple[Labels, Source]] = Counter()
    for pair in pairs:
        met[pair.labels, pair.keys[0]] += 1
        if met[pair.labels, pair.keys[0]] <= 2:
            yield pair.labels, pair.keys


def _is_schedule(cell: Fact) -> bool:
    """Panels, keynotes and legends number their rows afresh each time."""
    table = table_of(cell)
    return table is not None and table.kind not in ("panel", "keynote", "legend")


def _all(column: Keyed) -> Iterator[Fact]:
    return (fact for facts in column.values() for fact in facts)


def _by_position(labels: Keyed) -> Iterator[tuple[object, Fact]]:
    """A tag's second `12x12` is of one family with the second `8x8` of each tag that is drawn like it."""
    seen: Counter[object] = Counter()
    for label in (label for label in _all(labels) if not shows_old_work(label.sheet, label.view)):
        form = re.sub(r"\d[\d,. /]*", "9", re.sub(r"^[A-Z]+-?(?=\d+[A-Z]?$)", "A", label.value.upper()))
        seen[tag := (label.sheet.ref, label.name, form)] += 1
        yield ("rooms" if label.source.kind == "rooms" else label.source, form, seen[tag]), label


def _same(one: Fact, other: Fact) -> bool:
    ours, theirs = one.value, other.value
    if ours == theirs or (one.source != other.source and same_area(ours, theirs)):
        return True
    return same_statement(ours, theirs, exact=one.quote.read_by in EXACT and other.quote.read_by in EXACT)


def _held(ours: Keyed, theirs: Keyed) -> list[Mirrored]:
    """Each of our values by itself, since a type's one odd tag stands among many that agree."""
    shared = (fact for thing in sorted(ours.keys() & theirs.keys()) for fact in ours[thing])
    return [Mirrored(f, theirs[f.thing], any(_same(f, other) for other in theirs[f.thing])) for f in shared]


def _mostly(held: list[Mirrored], telling: int) -> bool:
    agreeing = [each.ours.value for each in held if each.agrees]
    return len(set(agreeing)) >= telling and len(agreeing) >= min(MOST * len(held), len(held) - 1)


def _may_agree(ours: Keyed, theirs: Keyed) -> bool:
    """False only where `_mostly` is, for two different values. Unlike columns show it in a few rows."""
    shared = [(fact, theirs[thing]) for thing in ours.keys() & theirs.keys() for fact in ours[thing]]
    count = len(shared)
    agreeing = count if len({fact.value for fact, _ in shared}) > 1 else 0
    least = max(2, min(MOST * count, count - 1))
    for fact, others in shared:
        if agreeing < least:
            return False
        agreeing -= not any(_same(fact, other) for other in others)
    return agreeing >= least


def _best(candidates: Iterable[list[Mirrored]]) -> list[Mirrored]:
    return max(candidates, key=lambda held: sum(1 if each.agrees else -1 for each in held), default=[])


def _against_rows(labels: Keyed, columns: _Columns) -> list[Mirrored]:
    held = _best(_held(labels, column) for name, column in columns.items() if name != NAME)
    return held if _mostly(held, 1 if len({each.ours.thing for each in held}) > TELLING else 2) else []


def _between_tables(ours: _Columns, theirs: _Columns) -> Iterator[Mirrored]:
    (one, *_), (other, *_) = _all(ours[NAME]), _all(theirs[NAME])
    if one.source.name == other.source.name:
        # Each storey can have a schedule of one title. Copies agree on nearly every row.
        cells = [each for name in ours if name != NAME for each in _held(ours[name], theirs.get(name, {}))]
        odd = [each.ours.thing for each in cells if not each.agrees]
        rows = len(ours[NAME].keys() & theirs[NAME].keys())
        if _mostly(cells, 2) and (len(odd) == 1 or len(set(odd)) <= min(rows / 4, 2 + rows / 20)):
            yield from cells
    elif _has_marks(one, ours) and _has_marks(other, theirs):
        columns = [column for title, column in theirs.items() if title != NAME]
        for name in (n for n in ours if n != NAME and any(_may_agree(ours[n], each) for each in columns)):
            held = _best(_held(ours[name], column) for column in columns)
            if held and _mostly(held, 2 if held[0].theirs[0].attribute == name != "count" else TELLING):
                # MIN CFM is not the other table's CFM, where MAX CFM is.
                column = theirs[held[0].theirs[0].attribute]
                rivals = (agreement(own, column, _same) for title, own in ours.items() if title != name)
                if all(
                    len(rival.agreeing) <= len(agreement(ours[name], column, _same).agreeing)
                    for rival in rivals
                ):
                    yield from held


def _has_marks(cell: Fact, columns: _Columns) -> bool:
    """Rows that are known by words, or by 1, 2, 3, can be of different things in two tables."""
    table = table_of(cell)
    counted = all(thing.isdecimal() and len(thing) < 3 for thing in columns[NAME]) and "name" not in columns
    return table is not None and (table.has("mark") or table.has("room")) and not counted


def _between_views(labels: Keyed) -> list[Mirrored]:
    """A thing that each view tags once has one value."""
    held = []
    for same in labels.values():
        if len(same) == len({(fact.sheet.ref, fact.view) for fact in same}) > 1:
            counts = Counter(fact.value for fact in same)
            rarest, *rest = sorted(same, key=lambda fact: counts[fact.value])
            subject = f"{rarest.source.name} {rarest.thing}"
            held.append([Mirrored(f, rest[-1:], _same(f, rest[-1]), subject) for f in (rarest, *rest)])
    things = [own[0] for own in held]
    regular = len(things) > TELLING and 2 * len(things) > sum(len(same) > 1 for same in labels.values())
    return [each for own in held for each in own] if regular and _mostly(things, TELLING) else []
