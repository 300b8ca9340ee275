"""The read sheets of one set, and the look-ups that checks share."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property, wraps
from typing import Any, TypeVar, cast

from pipeline.model.page import EXACT, PageRef
from pipeline.model.sheet import Sheet
from pipeline.model.sheet_number import discipline_of, folded, spelling
from pipeline.model.values.compare import look_alike
from pipeline.model.workings import Workings

T = TypeVar("T")


@dataclass
class Letter:
    """An addendum, a bulletin or a supplemental instruction."""

    #: "Addendum 2".
    name: str
    pages: list[Sheet]
    #: What is bound behind its end, and is neither a sheet nor a section.
    attached: list[Sheet]

    @property
    def all_pages(self) -> list[Sheet]:
        return [*self.pages, *self.attached]


@dataclass
class DrawingSet:
    #: In order of sheet number, so that no result depends on the order of files.
    sheets: list[Sheet]
    #: Pages that take part in no check.
    superseded: list[Sheet] = field(default_factory=list, kw_only=True)
    #: Their pages take part in no check either.
    letters: list[Letter] = field(default_factory=list, kw_only=True)

    @property
    def pages(self) -> list[Sheet]:
        """Every page of the files, whether it is checked or not."""
        return [
            *self.sheets,
            *(page for letter in self.letters for page in letter.all_pages),
            *self.superseded,
        ]

    def find(self, number: str) -> list[Sheet]:
        """The sheets with this number, however it is spelled, or else one that OCR could mistake for it."""
        candidates = self._by_folded.get(folded(number)) or self._mistaken_for(number)
        exact = [sheet for sheet in candidates if spelling(sheet.number or "") == spelling(number)]
        return exact or candidates

    def voided(self, number: str) -> Sheet | None:
        """The page with this number that is marked void, if the set has one."""
        return next((s for s in self.superseded if s.void and folded(s.number or "") == folded(number)), None)

    def could_be(self, number: str) -> bool:
        """Whether a page whose number was not read may be this sheet, so that it cannot be called absent."""
        return any(
            sheet.failure
            or sheet.text_source != "text"
            or any(part.box is None for part in sheet.unread)
            or any(
                folded(text.text) == folded(number) and not any(i.box.holds(text.box) for i in sheet.indexes)
                for text in sheet.texts
            )
            for sheet in self.unnumbered
        )

    def at(self, ref: PageRef) -> Sheet:
        return self._by_ref[ref]

    def lasting(self, words: str) -> str:
        """For fingerprints: the words, with each unnumbered page called by its lasting name."""
        for sheet in sorted(self.unnumbered, key=lambda sheet: -len(sheet.name)):
            words = words.replace(sheet.name, sheet.lasting_name)
            words = words.replace(f"/{folded(sheet.name)}", f"/{folded(sheet.lasting_name)}")
        return words

    @cached_property
    def derived(self) -> dict[object, Any]:
        """What `once_a_set` has worked out from these sheets."""
        return {}

    @cached_property
    def workings(self) -> Workings:
        """A job puts in its own, which outlast it."""
        return Workings()

    @cached_property
    def unnumbered(self) -> list[Sheet]:
        return [sheet for sheet in self.sheets if sheet.number is None and not sheet.spec]

    @cached_property
    def specification(self) -> list[Sheet]:
        """The pages that are no drawings, in the order of their files."""
        return sorted((sheet for sheet in self.sheets if sheet.spec), key=lambda sheet: sheet.ref)

    @cached_property
    def disciplines(self) -> tuple[str, ...]:
        return self.disciplines_of(sheet.number for sheet in self.sheets)

    def disciplines_of(self, numbers: Iterable[str | None]) -> tuple[str, ...]:
        """Of the sheets with these numbers, in their order."""
        titles = {sheet.number: sheet.title for sheet in self.sheets}
        found = (discipline_of(number, titles.get(number)) for number in numbers if number)
        return tuple(dict.fromkeys(filter(None, found)))

    def _mistaken_for(self, number: str) -> list[Sheet]:
        alike = self._by_look.get(look_alike(number), [])
        return [s for s in alike if number in self._read_by_ocr or s.number in self._read_by_ocr]

    @cached_property
    def _read_by_ocr(self) -> set[str | None]:
        """The sheet numbers that OCR read, in title blocks, indexes and callouts."""
        quotes = [sheet.title_block.number for sheet in self.sheets]
        quotes += [row.number for sheet in self.sheets for index in sheet.indexes for row in index.rows]
        called = {c.sheet for sheet in self.sheets for c in sheet.callouts if c.quote.read_by != "text"}
        return called | {quote.text for quote in quotes if quote and quote.read_by not in EXACT}

    @cached_property
    def _by_look(self) -> dict[str, list[Sheet]]:
        found = defaultdict(list)
        for sheet in self.sheets:
            found[look_alike(sheet.number or "")].append(sheet)
        return {key: sheets for key, sheets in found.items() if key}

    @cached_property
    def _by_folded(self) -> dict[str, list[Sheet]]:
        found = defaultdict(list)
        for sheet in self.sheets:
            if sheet.number:
                found[folded(sheet.number)].append(sheet)
        return dict(found)

    @cached_property
    def _by_ref(self) -> dict[PageRef, Sheet]:
        return {sheet.ref: sheet for sheet in self.sheets}


def once_a_set(derive: Callable[[DrawingSet], T]) -> Callable[[DrawingSet], T]:
    """For what linking and several checks need of all the sheets. They share it, so none may change it."""

    @wraps(derive)
    def remembered(drawings: DrawingSet) -> T:
        if derive not in drawings.derived:
            # Threads that derive it at once must end with the same one.
            drawings.derived.setdefault(derive, derive(drawings))
        return cast(T, drawings.derived[derive])

    return remembered
