"""Defects in the labels of structural members."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from random import Random

from benchmarks.plant.defect import Defect, Planter
from benchmarks.plant.lines import Words
from benchmarks.plant.rewrite import Edit
from benchmarks.plant.sites import RawSet

#: A size that is followed by its job or follows its mark. Nothing in raw text ties a bare size to another.
NAMED = re.compile(
    r"(?P<mark>[A-Z]{1,2}-?\d{1,2}(?:: ?| [=-] | (?!\d/)))?"
    r"(?:\(\d\) ?)?(?:W|HSS|C)?[\d /-]{1,7}\"? ?[xX] ?(?P<last>\d{1,3})"
    r"(?(mark)|.{0,16}\b(?:BEAM|GIRDER|HEADER|COLUMN|POST|STUD PACK)\b)"
)


def other_size(raw: RawSet, chance: Random) -> Iterator[Defect]:
    """Changes one printing of a named member that two sheets label alike."""
    printed: dict[str, list[tuple[Words, re.Match[str]]]] = defaultdict(list)
    for line in (line for lines in raw.lines.values() for line in lines):
        if match := NAMED.match(line.text):
            printed[match[0]].append((line, match))
    for label, places in printed.items():
        if len({line.page for line, _ in places}) > 1:
            for line, match in places:
                start, end = match.span("last")
                new = f"{line.text[:start]}{int(match['last']) + chance.choice((4, 6, 8))}{line.text[end:]}"
                yield Defect("member.size", (Edit(line, new),), changes=frozenset({label}))


PLANTERS: tuple[Planter, ...] = (other_size,)
