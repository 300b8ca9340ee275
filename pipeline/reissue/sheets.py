"""Which sheet of one issue is which sheet of the next."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable

from pipeline.model.report import SheetEntry, SheetPair, SheetPairs
from pipeline.model.sheet_number import folded, prefix_of, spelling

#: A sheet whose key is empty is left for the next key.
Key = Callable[[SheetEntry], Hashable]


def pair_sheets(old_index: Iterable[SheetEntry], new_index: Iterable[SheetEntry]) -> SheetPairs:
    """By number first, then by what a page draws, then by a title that only one sheet of each issue has."""
    old, new = in_force(old_index), in_force(new_index)
    titles = Counter(map(_title, old)) | Counter(map(_title, new))
    pages = Counter(s.file for s in old) | Counter(s.file for s in new)
    keys: tuple[Key, ...] = (
        lambda s: s.content_hash and (_number(s), s.content_hash),
        lambda s: s.number and (_number(s), _title(s)),
        lambda s: s.content_hash,
        _number,
        lambda s: folded(s.number or ""),
        lambda s: _title(s) and titles[_title(s)] == 1 and (prefix_of(s.number or ""), _title(s)),
        # Among sheets of one title, a file of its own tells which one was renumbered.
        lambda s: _title(s) and pages[s.file] == 1 and (s.file, _title(s)),
        # A specification's pages move when a section is added. Those that changed pair in their order.
        lambda s: s.section,
        lambda s: s.section and s.section.lstrip("0123456789. "),
        lambda s: not s.number and not s.title and (s.file, s.page),
    )
    partners: dict[SheetEntry, SheetEntry] = {}
    for key in keys:
        taken = set(partners.values())
        waiting = defaultdict(list)
        for sheet in old:
            if sheet not in taken and key(sheet):
                waiting[key(sheet)].append(sheet)
        for sheet in new:
            if sheet not in partners and waiting[key(sheet)]:
                partners[sheet] = waiting[key(sheet)].pop(0)
    pairs = [SheetPair(old=partners[sheet], new=sheet) for sheet in new if sheet in partners]
    taken = set(partners.values())
    return SheetPairs(
        changed=tuple(pair for pair in pairs if not is_same(pair)),
        same=tuple(filter(is_same, pairs)),
        added=tuple(sheet for sheet in new if sheet not in partners),
        absent=tuple(sheet for sheet in old if sheet not in taken),
    )


def in_force(index: Iterable[SheetEntry]) -> list[SheetEntry]:
    """The pages that were checked."""
    return [sheet for sheet in index if not sheet.superseded and not sheet.addendum]


def is_same(pair: SheetPair) -> bool:
    return bool(pair.old.content_hash) and pair.old.content_hash == pair.new.content_hash


def _number(sheet: SheetEntry) -> str:
    return spelling(sheet.number or "")


def _title(sheet: SheetEntry) -> str:
    return "".join(filter(str.isalnum, (sheet.title or "").upper()))
