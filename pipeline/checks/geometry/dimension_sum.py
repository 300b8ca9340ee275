"""A string that misses its overall, one distance with two values, and a dimension of zero."""

from __future__ import annotations

from itertools import starmap

from pipeline.checks.check import Check, CheckResult
from pipeline.checks.datums import grid_spacing
from pipeline.checks.geometry.figures import ROUNDED, Figure, figures_of, numbered, reported_by
from pipeline.checks.geometry.strings import Restated, on_two_plans, strings_on
from pipeline.checks.phrases import listed
from pipeline.checks.reissue_rule import ReissueRule
from pipeline.link.linked_set import LinkedSet
from pipeline.model.finding import Finding
from pipeline.model.phrases import counted

#: Inches. A smaller difference is rounding, whatever is drawn.
LEAST = 0.9
#: A figure so many times off the rest is in another unit, as centimetres among metres are.
OTHER_UNIT = 8


def run(drawings: LinkedSet) -> CheckResult:
    by_sheet = figures_of(drawings)
    strings = [string for figures in by_sheet for string in strings_on(figures)]
    repeats = list(on_two_plans(by_sheet, drawings.frames))
    zeros = [found for figures in by_sheet if (found := [f for f in figures if not f.length.inches])]
    if not (strings or repeats or zeros):
        return CHECK.not_run("No string under an overall dimension, or distance on two plans, was read.")
    causes = _causes([each for each in (*strings, *repeats) if _disagrees(each)])
    taken = reported_by([grid_spacing.CHECK], drawings) if causes else set()
    own = [cause for cause in causes if not all(figure.place in taken for figure in _suspects(cause[0]))]
    used = {figure for each in (*strings, *repeats) for figure in each.figures}.union(*zeros)
    return CHECK.ran(
        [*starmap(_finding, numbered(own, lambda cause: cause[0].whole.sheet)), *map(_zero_finding, zeros)],
        len(used),
        saw=f"{counted(len(strings), 'string')}, and {counted(len(repeats), 'distance')} on two plans",
        used=((figure.sheet, figure.dimension.quote) for figure in used),
    )


def _disagrees(each: Restated) -> bool:
    """Figures that are all to scale differ only by rounding."""
    scales = [f.length.inches / (f.ends[1] - f.ends[0]) for f in each.figures]
    if max(scales) > OTHER_UNIT * min(scales):
        return False
    off = abs(each.total - each.whole.length.inches)
    if all(figure.dimension.scale for figure in each.figures):
        return off > LEAST and any(figure.miss for figure in each.figures)
    return len(each.parts) > 1 and off > ROUNDED * len(each.figures)


def _suspects(each: Restated) -> list[Figure]:
    return [figure for figure in each.figures if figure.miss] or list(each.figures)


def _causes(conflicts: list[Restated]) -> list[list[Restated]]:
    """One wrong figure spoils every sum that holds it. Each cause starts with its plainest conflict."""
    causes: list[tuple[set[Figure], list[Restated]]] = []
    for each in sorted(conflicts, key=lambda each: len(each.parts)):
        suspects = set(_suspects(each))
        if shared := next((cause for cause in causes if cause[0] & suspects), None):
            shared[1].append(each)
        else:
            causes.append((suspects, [each]))
    return [cause for _, cause in causes]


def _finding(subject: str, cause: list[Restated]) -> Finding:
    first = cause[0]
    whole, parts = first.whole, first.parts
    total = str(whole.length._replace(inches=first.total)) if len(parts) > 1 else parts[0].text
    if len(parts) > 1:
        title = f"A string on {whole.sheet.name} adds up to {total}, and its overall says {whole.text}"
        said = f"On {whole.where}, {' + '.join(part.text for part in parts)} is {total}. "
        said += f"The overall dimension between the same points is {whole.text}."
    else:
        sheets = listed(dict.fromkeys(figure.sheet.name for figure in first.figures))
        title = f"One distance is both {whole.text} and {total} on {sheets}"
        said = (
            f"The same two points are {whole.text} apart on {whole.where}, and {total} on {parts[0].where}."
        )
    off_scale = [f for f in dict.fromkeys(f for each in cause for f in each.figures) if f.miss]
    roles = {part: "string" if len(parts) > 1 else "dimension" for part in parts}
    roles |= {whole: "overall" if len(parts) > 1 else "dimension"}
    roles |= dict.fromkeys(off_scale, "not to scale")
    return CHECK.finding(
        subject=subject,
        attribute="sum",
        values=[figure.text for figure in first.figures],
        confidence=85 if off_scale else 70,
        title=title,
        description=" ".join([said, *(f"{f.text} on {f.sheet.name} is drawn {f.drawn}." for f in off_scale)]),
        question=f"Is this distance {whole.text} or {total}?",
        location=whole.where,
        evidence=[figure.cite(roles[figure]) for figure in sorted(roles, key=lambda figure: not figure.miss)],
    )


def _zero_finding(figures: list[Figure]) -> Finding:
    first = figures[0]
    return CHECK.finding(
        subject=first.sheet.lasting_name,
        attribute="zero",
        values=[figure.text for figure in figures],
        confidence=70,
        severity="low",
        title=f"{first.sheet.name} has {counted(len(figures), 'dimension')} of zero",
        description=f"A dimension on {first.where} reads {first.text}. It may have lost one of the things "
        "that it measured between.",
        question="What should this dimension be, or should the two things align?",
        location=first.where,
        evidence=[figure.cite("dimension of zero") for figure in figures],
    )


CHECK = Check(
    id="dimension.sum",
    name="Strings of dimensions",
    run=run,
    unit="dimensions",
    uses_frames=True,
    category="dimension_disagreement",
    severity="high",
    position=172,
    needs="A string with an overall dimension, or two aligned plans that dimension the same points",
    finds="12'-0\" + 13'-0\" stands under an overall of 24'-0\". One distance is 20'-0\" on one plan and "
    '20\'-8" on another. A dimension reads 0".',
    limits="Every figure of a string must stand on its own stretch of the line, so one on a leader, or EQ, "
    "leaves the string out. Rounding is not reported, nor what the check of grid lines reports.",
    under_ocr="A figure that OCR read counts only where its line has that length.",
    reissue=ReissueRule("any", numbered=True),
)
