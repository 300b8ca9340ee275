"""What notes, schedules and the specification require, in a form that can be compared."""

from collections.abc import Iterator
from dataclasses import fields
from operator import attrgetter

from pipeline.link.requirements.dimensions import dimensioned, may_be_dimensioned
from pipeline.link.requirements.editions import editions
from pipeline.link.requirements.products import products
from pipeline.link.requirements.requirement import Bound, Force, Requirement, Topic
from pipeline.link.requirements.sentences import sentences
from pipeline.link.requirements.standards import standards
from pipeline.link.requirements.topics import by_topic
from pipeline.link.requirements.wording import by_wording
from pipeline.model.drawing_set import DrawingSet, once_a_set
from pipeline.model.page import Quote
from pipeline.model.sheet import Sheet
from pipeline.model.values.quantities import Quantity
from pipeline.model.workings import NOWHERE

#: A requirement's fields after `sheet`.
_Stated = tuple[Quote, Topic, str, str, Quantity, str, Force, Bound, tuple[str, str, str]]
_without_sheet = attrgetter(*(each.name for each in fields(Requirement)[1:]))


@once_a_set
def requirements(drawings: DrawingSet) -> tuple[Requirement, ...]:
    return tuple(_requirements(drawings))


def _requirements(drawings: DrawingSet) -> Iterator[Requirement]:
    measuring = []
    for sheet in drawings.sheets:
        # The requirements of a page with no name of its own hold its file's.
        named = sheet.spec.sections if sheet.spec else sheet.number
        nowhere, here = str(NOWHERE), str(sheet.ref)
        for stated, measures in drawings.workings.recall(_stated_on, sheet) if named else _stated_on(sheet):
            for quote, topic, subject, value, quantity, source, force, bound, scope in stated:
                source = here + source.removeprefix(nowhere) if source.startswith(nowhere) else source
                yield Requirement(sheet, quote, topic, subject, value, quantity, source, force, bound, scope)
            measuring += [sheet] if measures else []
    # A specification cites so many standards that some differ by two digits, so each page stands alone.
    for sheets in ([s for s in drawings.sheets if not s.spec], *([s] for s in drawings.sheets if s.spec)):
        yield from standards(sheets, drawings.workings)
    yield from dimensioned(drawings.sheets, (said for sheet in measuring for said in sentences(sheet)))
    yield from products(drawings)


def _stated_on(sheet: Sheet) -> Iterator[tuple[list[_Stated], bool]]:
    """One pair: what its sentences require, and whether a detail may dimension any of that."""
    said, found = list(sentences(sheet)), list[Requirement]()
    for sentence in said:
        found += (*editions(sentence), *by_wording(sentence))
        found += (each for amount in sentence.amounts for each in by_topic(sentence, amount))
    yield list(map(_without_sheet, found)), any(map(may_be_dimensioned, said))
