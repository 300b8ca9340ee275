"""Defects in notes: a value changed in one of the places that state it, and a wrong section number."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from random import Random

from benchmarks.plant.defect import Defect, Planter
from benchmarks.plant.lines import Words
from benchmarks.plant.rewrite import Edit
from benchmarks.plant.sites import RawSet

EDITION = re.compile(
    r"(20[012]\d) (?:IBC|IFC|NEC|INTERNATIONAL \w+ CODE)"
    r"|(?:I[BF]C|INTERNATIONAL \w+ CODE|ASCE 7|ACI 318)[ ,)-]+(\d\d+)\b"
)
AMOUNT = re.compile(r"(?<![\d/.,-])(\d+) ?(?:\"|PS[IF]\b|MPH\b|INCH|FEET\b)", re.IGNORECASE)
REQUIRED = re.compile(r"\b(?:SHALL|MUST)\b", re.IGNORECASE)
SECTION = re.compile(r"SECTION (\d\d ?\d\d ?(\d\d))\b", re.IGNORECASE)


def other_edition(raw: RawSet, chance: Random) -> Iterator[Defect]:
    places = defaultdict(list)
    for line in _lines(raw):
        if found := EDITION.search(line.text):
            places[found[0]].append((line, found))
    for code, named in places.items():
        for line, found in named if len(named) > 1 else ():
            group = found.lastindex or 1
            earlier = f"{int(found[group]) - 3:02}"
            yield Defect("note.value", (_swap(line, found.span(group), earlier),), changes=frozenset({code}))


def other_amount(raw: RawSet, chance: Random) -> Iterator[Defect]:
    """In a requirement that is printed twice or more, word for word."""
    places = defaultdict(list)
    for line in _lines(raw):
        if REQUIRED.search(line.text) and line.page in raw.numbers:
            places[line.text].append(line)
    for text, lines in places.items():
        if len({line.page for line in lines}) > 1 and (found := AMOUNT.search(text)):
            edit = _swap(chance.choice(lines), found.span(1), str(int(found[1]) * 2))
            yield Defect("note.value", (edit,), changes=frozenset({text}))


def restated(raw: RawSet, chance: Random) -> Iterator[Defect]:
    """Writes a requirement or a code of one sheet, with another value, over a lone note of another."""
    hosts = [
        line
        for line in _lines(raw)
        if len(line.text) > 30 and line.text.count(" ") > 3 and _is_lone(line, raw)
    ]
    for line in _lines(raw):
        text = re.sub(r"^\w{1,2}\. +", "", line.text)
        if code := EDITION.search(text):
            new = f"COMPLY WITH {code[0][:-2] + '02' if code[2] else '2003' + code[0][4:]}."
        elif REQUIRED.search(text) and _is_sentence(line, raw) and (found := AMOUNT.search(text)):
            new = f"{text[: found.start()]}{int(found[1]) * 2}{text[found.end(1) :]}"
        else:
            continue
        if roomy := [host for host in hosts if host.page != line.page and len(new) < 2 * len(host.text)]:
            yield Defect("note.value", (Edit(chance.choice(roomy), new),), changes=frozenset({"restated"}))


def absent_section(raw: RawSet, chance: Random) -> Iterator[Defect]:
    """A sheet's citation of a section that the set holds gets a number that it does not."""
    cited = [(line, found) for line in _lines(raw) if (found := SECTION.search(line.text))]
    held = {found[1] for line, found in cited if line.page not in raw.numbers and not found.start()}
    for line, found in cited:
        if line.page in raw.numbers and found[1] in held:
            edit = _swap(line, found.span(2), str(chance.randrange(91, 99)))
            yield Defect("spec.section", (edit,), changes=frozenset({"specification"}))


def _lines(raw: RawSet) -> Iterator[Words]:
    return (line for lines in raw.lines.values() for line in lines)


def _neighbours(line: Words, raw: RawSet) -> list[Words]:
    return [
        other for other in raw.lines[line.page] if other is not line and other.box.gap(line.box) < line.size
    ]


def _is_lone(line: Words, raw: RawSet) -> bool:
    own = raw.title_block_number(line.page) if line.page in raw.numbers else None
    # Clear of the title block, whether that stands to the right or along the bottom.
    clear = own and line.box.x1 < 0.85 * own.box.x0 and line.box.y1 < 0.85 * own.box.y0
    return bool(clear) and not _neighbours(line, raw)


def _is_sentence(line: Words, raw: RawSet) -> bool:
    above = (other for other in _neighbours(line, raw) if other.box.cy < line.box.y0)
    return line.text.endswith(".") and all(other.text.endswith((".", ":")) for other in above)


def _swap(line: Words, span: tuple[int, int], new: str) -> Edit:
    return Edit(line, line.text[: span[0]] + new + line.text[span[1] :])


PLANTERS: tuple[Planter, ...] = (other_edition, other_amount, restated, absent_section)
