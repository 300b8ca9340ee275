"""Matches notes on any subject, where they say the same but for one figure."""

import re
from collections.abc import Iterator
from dataclasses import replace

from pipeline.link.requirements.requirement import Requirement
from pipeline.link.requirements.sentences import MOST_AMOUNTS, Amount, Sentence
from pipeline.link.requirements.standards import BODIES
from pipeline.link.requirements.words import words_of
from pipeline.model.values.quantities import Quantity

#: To tell one requirement from another, and one passing remark from another.
FEWEST_WORDS, FEWEST_IN_A_REMARK = 2, 4
#: What differs from one plan, detail or unit to the next by its nature.
_LOCAL = re.compile(r"\b(?:THIS|THESE|HERE|TOP OF|EXISTING)\b")
_MEASURED = re.compile(r"\b(?:ELEVATION|ELEV|EL|INV|INVERT|T\.O|DATUM|SCALE|TOTAL)\b|\d([/.-])\d\d?\1\d\d")
#: An amount that sets a limit, unlike the size in `PROVIDE 2" DRAIN`, which only says which drain.
_SETS = re.compile(r"\b(?:AT|TO|OF|MIN|MINIMUM|MAX|MAXIMUM|EVERY|WITHIN)\b\.? $|[@:=] ?$")
_LIMIT = re.compile(r" ?(?:MIN|MAX|A\.?F\.?F|O\.?C\b|ABOVE|BELOW|FROM|CLEAR|CLR)")
_FIGURE = re.compile(r"(?<![\w#])(?:[A-Z]{1,5}-?|#)?\d[A-Z\d]*(?:[-./:,]\d[A-Z\d]*)*(?!\w|/\w\w)")
#: A figure that grades something. Any other with letters is taken for a mark, which only names it.
_GRADED = re.compile(
    rf"\b(?:{BODIES}|STC|IIC|NRC|CAC|R|U|NEMA|IP|MERV|CAT|CLASS|GRADE|GR|SCHEDULE|SCH|SDR|FRL|DN)[ .-]*"
    r"[A-Z]? ?\d"
)
_POINTS = re.compile(
    r"\b(?:SHEET|DRAWING|DWG|DETAIL|SECTION|DIVISION|PART|PAGE|NOTE|ITEM|TABLE|FIGURE|ROOM|LEVEL|FLOOR|AREA"
    r"|ZONE|UNIT|PHASE|GRID|LINE|PANEL|CIRCUIT|TYPE|STEP|STAGE|OPTION|ALTERNATE|NO)S?[.:]? #?$"
)


def by_wording(sentence: Sentence) -> Iterator[Requirement]:
    text = sentence.text
    figures = list(_figures(sentence))
    for amount, sets in () if not figures or _MEASURED.search(text) else figures:
        words = [*words_of(text[: amount.start]), "…", *words_of(text[amount.end :])]
        if length_of(words) <= FEWEST_WORDS:
            # `PROVIDE STC-50.` is about what the note has said so far.
            words = [*words_of(sentence.note.text[: sentence.start].upper()), *words]
        is_rule = sets and not _LOCAL.search(text)
        if length_of(words) < (FEWEST_WORDS if is_rule else FEWEST_IN_A_REMARK):
            continue
        kind = [amount.quantity.unit] if amount in sentence.amounts else []
        subject = " ".join([*words, *kind]).lower()
        stated = sentence.requires(amount, "wording", subject, "rule" if is_rule else "instance")
        # A specification repeats its sentences from product to product, each with its own figures.
        yield replace(stated, source="specification") if sentence.sheet.spec else stated


def length_of(words: list[str]) -> int:
    return sum(word.isalpha() and len(word) > 1 for word in words)


def _figures(sentence: Sentence) -> Iterator[tuple[Amount, bool]]:
    """Each with whether it sets a requirement. One without a unit agrees only with its own spelling."""
    text, amounts = sentence.text, sentence.amounts
    for amount in amounts:
        # A dash before a figure in prose is no minus sign.
        if amount.quantity.amount < 0:
            continue
        limits = _SETS.search(amount.before[-12:]) or _LIMIT.match(amount.after)
        yield amount, sentence.is_general or (sentence.is_listed and bool(limits))
    bare = [
        found
        for found in list(_FIGURE.finditer(text))[: 2 * MOST_AMOUNTS]
        if not any(found.start() < amount.end and amount.start < found.end() for amount in amounts)
    ]
    graded = [found.end() for found in _GRADED.finditer(text)] if bare else []
    for found in bare:
        start, end = found.span()
        grades = any(start < at <= end for at in graded)
        # In a specification, a bare figure is mostly a product's number.
        counts = not (found[0][0].isalpha() or sentence.sheet.spec or _POINTS.search(text[:start][-14:]))
        if grades or counts:
            figure = Amount(Quantity(0, re.sub("[-,]", "", found[0])), start, end, "", "")
            yield figure, sentence.is_general or (grades and sentence.is_listed)
