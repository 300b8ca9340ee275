"""Matches notes on any subject, where they say the same but for one amount."""

from __future__ import annotations

import re
from dataclasses import replace

from pipeline.link.requirements.requirement import Requirement
from pipeline.link.requirements.sentences import Amount, Sentence
from pipeline.link.requirements.words import words_of

FEWEST_WORDS = 3
#: What differs from one plan, detail or unit to the next by its nature.
_LOCAL = re.compile(r"\b(?:THIS|THESE|HERE|ELEVATION|ELEV|EL|T\.O|TOP OF|DATUM|SCALE|TOTAL|EXISTING)\b")
#: An amount that sets a limit, unlike the size in `PROVIDE 2" DRAIN`, which only says which drain.
_SETS = re.compile(r"\b(?:AT|TO|OF|MIN|MINIMUM|MAX|MAXIMUM|EVERY|WITHIN)\b\.? $|[@:=] ?$")
_LIMIT = re.compile(r" ?(?:MIN|MAX|A\.?F\.?F|O\.?C\b|ABOVE|BELOW|FROM|CLEAR|CLR)")


def by_wording(sentence: Sentence, amount: Amount) -> list[Requirement]:
    text = sentence.text
    limits = sentence.is_listed and (_SETS.search(amount.before[-12:]) or _LIMIT.match(amount.after))
    if not (sentence.is_general or limits) or _LOCAL.search(text):
        return []
    words = [*words_of(text[: amount.start]), "…", *words_of(text[amount.end :])]
    if sum(word.isalpha() and len(word) > 2 for word in words) < FEWEST_WORDS:
        return []
    stated = sentence.requires(amount, "wording", " ".join([*words, amount.quantity.unit]).lower())
    # A specification repeats its sentences from product to product, each with its own figures.
    return [replace(stated, source="specification") if sentence.sheet.spec else stated]
