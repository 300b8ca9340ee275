"""Whether two readings say the same."""

import re
from functools import lru_cache

from pipeline.model.values.members import find_members
from pipeline.model.values.quantities import parse_number, parse_quantity

#: Characters that OCR takes for one another.
_LOOK_ALIKES = str.maketrans("OQDSILZB|", "000511281")
#: A code such as `PT-1`, a figure or a word. The X of `12X12` is none.
_TERM = re.compile(r"[A-WYZ][A-Z]{0,3}-\d+[A-Z]?|\d+(?:[./]\d+)?|(?!X(?![A-Z]))[A-Z]+")
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d\d?(?!\d))")
#: Areas are taken to different faces of the wall.
AREA_SLACK = 0.1


@lru_cache(maxsize=16384)
def plain(text: str) -> str:
    """Upper case, without spacing or punctuation that carries no value."""
    pointed = _DECIMAL_COMMA.sub(".", text.upper())
    return re.sub(r"[^\w/.#]|(?<!\d)\.|\.(?!\d)", "", pointed)


def look_alike(text: str) -> str:
    """One key for `S-101`, `5-1O1` and `S-I0I`."""
    return re.sub(r"[\W_]", "", text.upper().translate(_LOOK_ALIKES))


def same_value(first: str, second: str, *, exact: bool = True) -> bool:
    """As members or quantities where both are. Look-alike characters count only between exact readings."""
    if not exact and look_alike(first) == look_alike(second):
        return True
    if len(ones := find_members(first)) == 1 and len(others := find_members(second)) == 1:
        (one,), (other,) = ones, others
        rest = {
            plain(first[: one.start] + first[one.end :]),
            plain(second[: other.start] + second[other.end :]),
        }
        return one.member.agrees(other.member) and len(rest - {""}) < 2
    if (x := parse_number(first)) is not None and (y := parse_number(second)) is not None:
        return x == y
    a, b = parse_quantity(first), parse_quantity(second)
    return a.agrees(b) if a and b else plain(first) == plain(second)


@lru_cache(maxsize=65536)
def same_area(first: str, second: str) -> bool:
    a, b = parse_quantity(first, "SF"), parse_quantity(second, "SF")
    if not a or not b or not (parse_quantity(first) or parse_quantity(second)):
        return False
    return a.unit == "sf" and a._replace(slack=max(2, AREA_SLACK * a.amount), metric_slack=None).agrees(b)


@lru_cache(maxsize=65536)
def same_statement(first: str, second: str, *, exact: bool = True) -> bool:
    """As `same_value`, but one may leave out the unit, a caption, or some of a list: `250 CFM` and `250`."""
    if plain(first) == plain(second) or same_value(first, second, exact=exact):
        return True
    fewer, more = sorted(
        (_TERM.findall(re.sub(r"(?<=\d),", "", t.upper())) for t in (first, second)), key=len
    )
    figures = [[parse_number(term) for term in terms if term[0].isdigit()] for terms in (fewer, more)]
    words = {term for term in fewer if not term[0].isdigit()}
    return bool(fewer) and figures[0] == figures[1] and words <= set(more)
