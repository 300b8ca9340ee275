"""Which items of the addenda bear on a finding's evidence."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from textwrap import shorten

from pipeline.model.addenda import AddendumItem, ItemLink
from pipeline.model.finding import AnyFinding, Finding, Touch
from pipeline.model.sheet_number import folded
from pipeline.model.values.marks import marks_named
from pipeline.model.values.sections import SECTION, section_key

#: Letters.
LONGEST_TEXT = 400
#: Any item and any note may have these, so they do not show that both are about one thing.
_COMMON = re.compile(
    r"(?:a|add|all|an|and|any|are|at|be|by|change|contractor|delete|detail|drawing|existing|field|first|"
    r"floor|for|from|in|install|is|it|new|no|not|note|of|on|or|per|plan|please|provide|refer|replace|"
    r"required|revise|schedule|second|section|see|shall|sheet|shown|specification|that|the|this|to|typ|"
    r"verify|with|work)s?",
    re.IGNORECASE,
)


def touched(finding: AnyFinding, items: Sequence[AddendumItem]) -> AnyFinding:
    if not (items or finding.addenda) or finding.category == "analysis_gap":
        return finding
    touches = (touch for item in items if (touch := _touch(finding, item)))
    return finding.model_copy(update={"addenda": tuple(sorted(touches, key=lambda t: not t.is_close))})


def _touch(finding: Finding, item: AddendumItem) -> Touch | None:
    pages = {quote.ref for quote in finding.evidence}
    here = [link for link in item.links if not pages.isdisjoint(link.refs)]
    if not (found := next(_shared(finding, item, here), None)):
        return None
    start = item.places[0]
    text = _excerpt(item.text, found[1])
    said = {"item": item.name, "by": found[0], "shared": found[1], "text": text}
    return Touch.model_validate(said | {"file": start.file, "page": start.page, "box": start.box})


def _excerpt(text: str, shared: str) -> str:
    """A long item is quoted from the sentence that has the shared words."""
    at = text.find(shared) if len(text) > LONGEST_TEXT else -1
    start = text.rfind(". ", 0, at) + 1 if at > LONGEST_TEXT / 2 else 0
    return "… " * bool(start) + shorten(text[start:], LONGEST_TEXT, placeholder="…")


def _shared(finding: Finding, item: AddendumItem, here: Sequence[ItemLink]) -> Iterator[tuple[str, str]]:
    """The closest first. `here` are the item's links to pages that the finding quotes."""
    quotes = [quote.source_text for quote in finding.evidence]
    for link in item.links:
        inside = link.box and any(q.ref in link.refs and link.box.holds(q.box) for q in finding.evidence)
        if inside or (link.view and folded(link.name) == folded(finding.target)):
            yield ("mark", link.mark) if link.mark else ("view", link.name)
    # A whole quote may be a bare mark: the 101A of a door's tag.
    marks = {folded(mark) for quote in quotes for mark in (quote, *marks_named(quote))}
    sheets = {folded(link.number) for link in item.links if link.file}
    for mark in marks_named(item.text):
        # RTU-1 is one thing on every sheet, and a 101 or a type A is not.
        if folded(mark) in marks - sheets and (here or re.match(r"[A-Z]{2,}-\d", mark)):
            yield "mark", mark
    # To name the section that a finding is in says no more than to name its sheet.
    numbers = _sections(item.text) - {link.number for link in item.links if link.file}
    lacking = {link.number for link in item.links if not link.file}
    for number in sorted((numbers if here else numbers & lacking) & _sections(" | ".join(quotes))):
        yield "words", number
    cited = {folded(word) for quote in quotes for word in re.split(r"[\s/]", quote)}
    yield from (("words", name) for name in sorted(lacking) if folded(name) in cited and name[0].isalpha())
    if here:
        titles = {pair for link in item.links for pair in _phrases(link.title or "")}
        quoted = {pair for quote in quotes for pair in _phrases(quote)} - titles
        yield from (("words", phrase) for pair, phrase in _phrases(item.text).items() if pair in quoted)
        yield "sheet", here[0].name if here[0].kind == "section" else here[0].number


def _sections(text: str) -> set[str]:
    return set(map(section_key, re.findall(SECTION, text)))


@lru_cache(maxsize=4096)
def _phrases(text: str) -> dict[tuple[str, str], str]:
    """Each two telling words that follow each other in a clause, and how they are written."""
    phrases = {}
    for clause in re.split(r"[.,;:?] ", text):
        words = [(w[0].lower().removesuffix("s"), w) for w in re.finditer(r"\w[\w'\"/.-]*[\w\"]|\w", clause)]
        telling = [(key, w) for key, w in words if not _COMMON.fullmatch(w[0])]
        for (one, start), (other, end) in pairwise(telling):
            phrase = clause[start.start() : end.end()]
            if len(phrase.split()) <= 3 and (one.isalpha() or other.isalpha()):
                phrases[one, other] = phrase
    return phrases
