"""The sections of the specification that a finding concerns."""

import re
from collections.abc import Iterator, Sequence

from pipeline.checks.cleanup import is_cleanup
from pipeline.checks.specification.products import PRODUCTS
from pipeline.model.finding import Finding
from pipeline.model.report import SheetEntry
from pipeline.model.values.sections import SECTION, section_key

MOST_SECTIONS = 3
#: Five digits with no more said could be a section of a code.
_CITED = re.compile(rf"\b(?:SECTIONS?|SPEC\w*\.?) ({SECTION})", re.IGNORECASE)
_NUMBER = re.compile(SECTION)


def sections_of(finding: Finding, pages: Sequence[SheetEntry]) -> tuple[str, ...]:
    """Those that it quotes or that its quotes cite. Else the manual's own for its work, if that is plain."""
    current = [page for page in pages if page.section and not page.superseded]
    by_page = {page.ref: page.section for page in current if page.section}
    manual = {section_key(number[0]): name for name in by_page.values() if (number := _NUMBER.match(name))}
    quoted = [by_page[quote.ref] for quote in finding.evidence if quote.ref in by_page]
    notes = (quote.source_text for quote in finding.evidence if quote.ref not in by_page)
    keys = (section_key(number) for note in notes for number in _CITED.findall(note))
    cited = [manual.get(key, key) for key in keys if key in manual or " " in key]
    own = [*quoted, *cited] or ([] if is_cleanup(finding) else list(_for_its_work(finding, manual)))
    return tuple(dict.fromkeys(own))[:MOST_SECTIONS]


def _for_its_work(finding: Finding, manual: dict[str, str]) -> Iterator[str]:
    """Of several sections that could hold a product, none is guessed at."""
    for product in PRODUCTS:
        if product.specified.search(finding.title):
            homes = (name for key, name in manual.items() if key.startswith(product.homes))
            if len(titled := [name for name in homes if product.specified.search(name)]) == 1:
                yield titled[0]
