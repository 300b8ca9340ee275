"""Work that is drawn, and that no section of a whole manual specifies."""

import re
from collections import defaultdict
from collections.abc import Iterator

from pipeline.checks.check import Check, CheckResult
from pipeline.checks.phrases import listed
from pipeline.checks.reissue_rule import LaterIssue, ReissueRule
from pipeline.checks.specification.drawn_work import ENGINEERS, Shown, draws, scheduled, shown
from pipeline.checks.specification.extent import is_whole, lettered_on_sheets
from pipeline.checks.specification.products import PRODUCTS, Product
from pipeline.link.manual import manual_of
from pipeline.link.manual.outline import paragraphs
from pipeline.link.manual.section import Manual, Section
from pipeline.model.drawing_set import DrawingSet, once_a_set
from pipeline.model.evidence import cite
from pipeline.model.finding import Evidence, Finding
from pipeline.model.phrases import counted
from pipeline.model.trades import trade_name

MOST_QUOTES = 6
#: Letters at the start of a paragraph, in which it names its product.
LEAD = 70
#: An engineer often specifies in the notes of the drawings. By discipline: how the numbers of its work
#: start, and those of the sections which show that it wrote for the manual.
ENGINEERED = {
    "Structural": (("03", "04 2", "05 1", "05 2", "05 3", "06 1"), ("03 3", "05 1")),
    "Civil": (("32 1", "32 3", "32 9", "33"), ("31", "32 1", "33")),
    "Landscape": (("32 3", "32 9"), ("32 8", "32 9")),
}

_PER_SPEC = re.compile(r"\bSPEC(?:S|IFIED|IFICATIONS?)?\b", re.IGNORECASE)
_SPECIFICATIONS = re.compile(r"\bSPEC(?:S|IFICATIONS?)\b", re.IGNORECASE)
_SCOPE = re.compile(r"SUMMARY|DESCRIPTION|SCOPE|INCLUDE|EXTENT", re.IGNORECASE)
_OTHERS = re.compile(r"\bRELATED\b|\bELSEWHERE\b|\bNOT INCLUDED\b|\bREFERENCE|\bSECTION \d", re.IGNORECASE)
_SEARCHED = "in the manual"


def run(drawings: DrawingSet) -> CheckResult:
    manual = manual_of(drawings)
    if not manual.sections:
        return CHECK.not_run("No specification was supplied.")
    if not is_whole(manual):
        return CHECK.not_run(
            "The specification seems to be only a part, so no section can be called missing."
        )
    if manual.unread:
        return CHECK.not_run(
            f"{listed(page.name for page in manual.unread)} could not be read, and may hold any section."
        )
    drawn = {product: places for product in PRODUCTS if (places := _places(drawings, product))}
    apart = _specified_apart(drawings, manual)
    lacking: dict[str, dict[Product, list[Shown]]] = defaultdict(dict)
    unsure = []
    for product, places in drawn.items():
        if _is_specified(drawings, product):
            continue
        if product.homes[0].startswith(apart):
            unsure.append(product.name)
        else:
            lacking[product.homes[0][:2]][product] = places
    return CHECK.ran(
        (_finding(manual, division, work) for division, work in sorted(lacking.items())),
        len(drawn),
        skipped=[f"The sections for {listed(unsure)} may be on the drawings, or issued apart."]
        if unsure
        else [],
        saw=f"{counted(len(drawn), 'kind')} of drawn work, {counted(len(manual.sections), 'section')}",
    )


def _places(drawings: DrawingSet, product: Product) -> list[Shown]:
    """One label may be left over from a standard detail, unless it points to the specification."""
    division = product.homes[0][:2]
    labels, titles = shown(drawings, product.drawn, division), scheduled(drawings, product.drawn, division)
    if titles or len(labels) > 1 or any(_PER_SPEC.search(label.quote.text) for label in labels):
        return titles + [label for label in labels if label not in titles]
    return []


def _specified_apart(drawings: DrawingSet, manual: Manual) -> tuple[str, ...]:
    """How the numbers start of the work for which this manual is not the whole specification."""
    apart = [division for division, remark in manual.remarks.items() if remark.elsewhere]
    apart += [key[:2] for key in lettered_on_sheets(drawings)]
    for discipline, (work, written) in ENGINEERED.items():
        if discipline in drawings.disciplines and not any(s.key.startswith(written) for s in manual.sections):
            apart += work
    held = {section.key[:2] for section in manual.sections}
    lettered = [sheet for sheet in drawings.sheets if _SPECIFICATIONS.search(sheet.title or "")]
    apart += [d for d in ENGINEERS if d not in held or any(draws(sheet, d) for sheet in lettered)]
    return tuple(apart)


def _is_specified(drawings: DrawingSet, product: Product) -> bool:
    """A section that is listed and absent counts, since the check of the contents reports it."""
    manual = manual_of(drawings)
    named = [(s.key, s.title) for s in manual.sections] + [(row.key, row.title) for row in manual.contents]
    for key, title in named:
        if key.startswith(product.homes) or (
            key[:2] != "01" and title and product.specified.search(title.text)
        ):
            return True
    divisions = tuple(home[:2] for home in product.homes)
    return any(
        (product.specified if section.key.startswith(divisions) else product.drawn).search(words)
        for section, words in _scopes(drawings)
    )


@once_a_set
def _scopes(drawings: DrawingSet) -> list[tuple[Section, str]]:
    technical = (section for section in manual_of(drawings).sections if section.key[:2] not in ("00", "01"))
    return [(section, "\n".join(_provided(section))) for section in technical]


def _provided(section: Section) -> Iterator[str]:
    """Its scope, and what each paragraph of its products opens with. The rest names others' work too."""
    own = paragraphs(section)
    has_products = any(paragraph.part == 2 for paragraph in own)
    for paragraph in own:
        text = paragraph.note.text
        path = (*paragraph.under, text)
        is_scope = (
            paragraph.part == 1 and _SCOPE.search(path[0][:LEAD]) and not any(map(_OTHERS.search, path))
        )
        if is_scope or not has_products:
            yield text
        elif paragraph.part == 2 and not _OTHERS.search(text[:LEAD]):
            yield text[:LEAD]


def _finding(manual: Manual, division: str, work: dict[Product, list[Shown]]) -> Finding:
    names, trade = listed(product.name for product in work), trade_name(division)
    own = [section for section in manual.sections if section.key[:2] == division]
    where = "; ".join(f"{p.name} on {listed(at.sheet.name for at in places)}" for p, places in work.items())
    has = f"has only {listed((section.name for section in own), most=12)}" if own else "has no section"
    return CHECK.finding(
        subject=next(iter(work)).name,
        members=((product.name, "") for product in work),
        values=(product.name for product in work),
        confidence=70,
        title=f"No section specifies the {names} that the drawings show",
        description=f"The drawings show {where}. Division {trade} {has}. Searched: the titles, scope "
        f"and products of the {len(manual.sections)} sections in {listed(manual.files)}.",
        question=f"Which section specifies the {names}, or will one be issued?",
        location=f"Division {trade}",
        evidence=[
            *(
                cite(place.sheet, place.quote, f"shows {product.name}")
                for product, places in work.items()
                for place in sorted(places, key=lambda at: not _PER_SPEC.search(at.quote.text))[:MOST_QUOTES]
            ),
            _searched(manual, division),
        ],
    )


def _searched(manual: Manual, division: str) -> Evidence:
    """Where the section would stand."""
    if remark := manual.remarks.get(division):
        return cite(remark.page, remark.quote, _SEARCHED)
    places = [(row.key, row.page, row.number) for row in manual.contents]
    places = places or [(section.key, section.pages[0], section.number) for section in manual.sections]
    _, page, number = next((place for place in places if place[0] >= division), places[-1])
    return cite(page, number, _SEARCHED)


def _now_specified(quote: Evidence, later: LaterIssue) -> bool:
    product = next((product for product in PRODUCTS if quote.role == f"shows {product.name}"), None)
    return product is not None and _is_specified(later.drawings, product)


CHECK = Check(
    id="spec.missing",
    name="Drawn work with no specification section",
    run=run,
    unit="kinds of work",
    category="missing_element",
    severity="medium",
    position=224,
    needs="A whole specification, in the upload",
    finds='Details show a roof ladder "per spec", and no section has one in its title, scope or products.',
    limits="Knows about 85 kinds of work, by their English names in labels, keynotes and the titles of "
    "engineers' schedules. Work must be scheduled, be labelled twice, or point to the specification. A "
    "division that is specified on the drawings is a line in coverage, as is a mechanical, plumbing or "
    "electrical division with no section at all.",
    proposal="Issue a section for this work, or name the section or note that specifies it.",
    reissue=ReissueRule("each", context=(_SEARCHED,), supplied=_now_specified),
)
