"""Standards that are cited with a slip of the pen, or in two parts for one type of thing."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from pipeline.link.near_misses import Spellings
from pipeline.link.requirements.requirement import Requirement
from pipeline.model.page import Quote
from pipeline.model.sheet import Sheet
from pipeline.model.values.quantities import Quantity
from pipeline.model.workings import Workings

BODIES = "ASTM|ANSI|ASME|ASSE|AWWA|AWS|ACI|NFPA|UL|CSA|AS/NZS|NZS|AS|BS|EN|ISO|IEC|DIN|SANS"
_STANDARD = re.compile(rf"\b({BODIES})[ -]?([A-Z]?)[ -]?(\d{{3,5}})(\.\d+)?(?!\d)")
_TYPE = re.compile(r"([A-Z]{4,}) (?:([A-Z]{4,}) )?TYPE ['\"(]?(\w{1,3})\b")


def standards(sheets: Iterable[Sheet], workings: Workings) -> Iterator[Requirement]:
    cited: dict[str, list[tuple[Sheet, Quote]]] = defaultdict(list)
    for sheet, line in ((each, text) for each in sheets for text in workings.recall(_citing, each)):
        for found in _STANDARD.finditer(line.text):
            name = f"{found[1]} {found[2]}{found[3]}"
            cited[name].append((sheet, line))
            if found[4] and (typed := _TYPE.search(line.text.upper())):
                for thing in filter(None, typed.group(1, 2)):
                    subject = f"part of {name} for {thing.lower()} type {typed[3]}"
                    yield _cites(sheet, line, subject, name + found[4])
    # Neighbours in a series are all real standards, so only two swapped digits are a slip.
    usual = Spellings(name for name, places in cited.items() if len(places) > 1)
    for name in (name for name, places in cited.items() if len(places) == 1):
        for meant in (near.meant for near in usual.near(name) if near.slip == "swapped"):
            yield from (
                _cites(*at, f"number of standard {meant}", n) for n in (name, meant) for at in cited[n]
            )


def _citing(sheet: Sheet) -> Iterator[Quote]:
    return (line.quote for line in sheet.texts if _STANDARD.search(line.text))


def _cites(sheet: Sheet, quote: Quote, subject: str, value: str) -> Requirement:
    return Requirement(sheet, quote, "standard", subject, value, Quantity(0, value), f"{sheet.ref} {value}")
