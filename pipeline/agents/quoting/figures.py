"""Whether the figures and marks of a sentence are those of its quotes."""

import re
from collections.abc import Iterable, Iterator

from pipeline.agents.spelling import spelled

_WORDS = "one two three four five six seven eight nine ten eleven twelve"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {word: n for n, word in enumerate(_WORDS.split(), 1)} | {
    word: 10 * n for n, word in enumerate(_TENS.split(), 2)
}
_IN_WORDS = re.compile(rf"\b({'|'.join(_NUMBERS)})\b([- ](?:hour|hr|minute|inch|foot|feet|ton|stor[eyi]))?")
#: Letters that touch it make a number a mark. Feet with their inches are one figure.
_FIGURE = re.compile(
    r"(?:(?P<word>[a-z]+)(?P<gap>-| ?))?"
    r"(?P<number>\d+' ?-? ?\d+(?![\d'])|(?:\d+|(?<![\w.])(?=\.\d))(?:[./]\d+)*)"
)


def figures_lacking(sentence: str, quotes: Iterable[str], things: int = 0) -> list[str]:
    """The sentence's figures that no quote has. A number in words may instead count the `things` quoted."""
    known = {form for quote in quotes for form in _forms(quote)}
    lacking = []
    for found in _FIGURE.finditer(_plain(sentence)):
        number = _number(found)
        if (found["word"] or "") + number not in known and (_is_mark(found) or number not in known):
            lacking.append(found[0].upper() if _is_mark(found) else found["number"])
    for word, unit in _IN_WORDS.findall(spelled(sentence)):
        counts = not unit and _NUMBERS[word] <= max(things, 1)
        if str(_NUMBERS[word]) not in known and not counts:
            lacking.append(word)
    return list(dict.fromkeys(lacking))


def _forms(quote: str) -> Iterator[str]:
    for found in _FIGURE.finditer(_plain(quote)):
        number = _number(found)
        yield (found["word"] or "") + number
        if not _is_mark(found):
            yield from (number, *number.split("'"), *(number.split("/") if number.count("/") > 1 else ()))
    yield from (str(_NUMBERS[word]) for word, _ in _IN_WORDS.findall(spelled(quote)))


def _is_mark(found: re.Match[str]) -> bool:
    return bool(found["word"]) and found["gap"] != " " and len(found["word"]) <= 4


def _plain(text: str) -> str:
    by = re.sub(r"(?<=[\d'\"]) ?x ?(?=\d)", " ; ", spelled(text))
    return re.sub(r"(?<=\d),(?=\d{3}\b)", "", by)


def _number(found: re.Match[str]) -> str:
    number = re.sub(r"[ -]", "", found["number"])
    if re.fullmatch(r"\d*\.\d+", number):
        number = number.rstrip("0").removesuffix(".")
    return number.lstrip("0") or "0"
