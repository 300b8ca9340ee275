"""Which findings are challenged, what the challenger starts from, and how far it is believed."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import BaseModel

from pipeline.agents.agent import Agent, Asked
from pipeline.agents.brain.ranking import rank
from pipeline.agents.brief import Brief
from pipeline.agents.contents.index import Contents, contents_of, within
from pipeline.agents.contents.parts import Entry, Part
from pipeline.agents.investigation import Limits, investigate
from pipeline.agents.pictures import Picture, legible_side, whole_picture
from pipeline.agents.quoting.text_layer import is_trivial, model_quote_verdict
from pipeline.agents.showing import ModelInput, Quoted
from pipeline.agents.untrusted import OR_NONE, Words
from pipeline.checks.cleanup import is_cleanup
from pipeline.model.evidence import as_on_the_sheets
from pipeline.model.finding import Challenge, Evidence, Finding, Look
from pipeline.model.geometry import Box

MOST_PLACES, MOST_PICTURES, MOST_QUOTES = 4, 2, 4
#: Tokens of the entries around each quote, and of what other sheets say of the same things.
AROUND, RELATED, UNASKED = 200, 400, 6000
#: Of a specialist's limits.
MOST_STEPS, TOKEN_SHARE = 2, 0.3
#: A view is pictured whole up to this many times the side that is legible, in so many pixels.
WHOLE, LONGEST = 1.6, 750


class Verdict(BaseModel):
    verdict: Literal["stands", "doubtful", "disproved"]
    reason: Words = ""
    quotes: list[Annotated[Quoted | None, OR_NONE]] = []


def scope_of(finding: Finding) -> str:
    return f"{finding.check[:100]}:{finding.fingerprint}"


class Challenger(Agent[Challenge]):
    stage = "challenge"
    result_type = Asked[Challenge]
    in_classic_mode = False

    def plan(self) -> list[Brief]:
        wanted = sorted(filter(_is_challenged, self.context.reported()), key=lambda f: (not f.model, rank(f)))
        return [self._brief(finding) for finding in wanted]

    @property
    def limits(self) -> Limits:
        models = self.context.models
        return Limits(min(models.steps, MOST_STEPS), round(TOKEN_SHARE * models.scope_tokens))

    def ask(self, brief: Brief) -> Challenge:
        said, shown = investigate(self.context, brief, self.stage, Verdict, self.limits)
        proof = tuple(dict.fromkeys(_proof(shown, said))) if said.verdict != "stands" else ()
        # A finding is not dropped on a model's word alone.
        verdict = "doubtful" if said.verdict == "disproved" and not proof else said.verdict
        looks = (*map(self._look, brief.views), *shown.looks)
        return Challenge(
            verdict=verdict, reason=said.reason, evidence=proof, looked_at=tuple(dict.fromkeys(looks))
        )

    def _brief(self, finding: Finding) -> Brief:
        contents = contents_of(self.context.drawings)
        quotes = [quote for quote in as_on_the_sheets(finding) if quote.box.area > 0]
        places = list(dict.fromkeys([*{quote.role: quote for quote in quotes}.values(), *quotes]))[
            :MOST_PLACES
        ]
        quoted = [(quote, contents.entry_at(quote.ref, quote.box)) for quote in places]
        own = [entry for _, entry in quoted if entry]
        entries = dict.fromkeys((*own, *(entry for quote in places for entry in _around(contents, quote))))
        related = within((e for e in contents.related(own) if e not in entries), RELATED + UNASKED)
        first = len(within(related, RELATED))
        views: dict[Part, Picture | None] = {}
        for quote, entry in quoted:
            if entry and (part := contents.part_of(entry)) and part.kind == "view" and part not in views:
                views[part] = self._picture(part, quote)
        told = finding.model_dump(include={"title", "description", "severity"})
        cited = [[q.sheet_name, round(q.box.x0), round(q.box.y0), q.source_text[:200]] for q in places]
        return Brief(
            key=scope_of(finding),
            agent="challenger",
            title=f"whether this holds: {finding.title}",
            context={"finding": told | {"quotes": cited}},
            entries=tuple(entries),
            views=tuple(filter(None, views.values()))[:MOST_PICTURES],
            related=tuple(related[:first]),
            unasked=tuple(related[first:]),
        )

    def _picture(self, view: Part, quote: Evidence) -> Picture | None:
        """The whole view, since a note stands apart from what it points at. Of a large one, a part."""
        sheet, box = self.context.drawings.at(view.ref), quote.box
        side = legible_side(sheet)
        if max(view.box.width, view.box.height) <= WHOLE * side:
            picture = whole_picture(sheet, view.box, view.name)
        else:
            window = Box(box.cx, box.cy, box.cx, box.cy).grown(side / 2)
            picture = whole_picture(sheet, window, f"part of {view.name}")
        return picture and picture.at_most(LONGEST)

    def _look(self, view: Picture) -> Look:
        sheet = self.context.drawings.at(view.ref)
        what = f"Looked at {view.shows} on {sheet.name}"[:200]
        return Look(
            what=what, file=view.ref.file, page=view.ref.page, sheet=sheet.number, box=view.box.rounded()
        )


def _is_challenged(finding: Finding) -> bool:
    """Each of a model's that is not slight, and those of which a rule is itself unsure."""
    if finding.severity == "low" or finding.category == "analysis_gap" or not finding.evidence:
        return False
    return bool(finding.model) or (finding.confidence != "high" and not is_cleanup(finding))


def _around(contents: Contents, quote: Evidence) -> list[Entry]:
    return within(sorted(contents.entries(quote.ref), key=lambda entry: entry.box.gap(quote.box)), AROUND)


def _proof(shown: ModelInput, said: Verdict) -> Iterator[Evidence]:
    for quote in filter(None, map(shown.evidence, filter(None, said.quotes[:MOST_QUOTES]))):
        found = model_quote_verdict(quote, shown.context.drawings).verdict == "confirmed"
        if found and not is_trivial(quote.source_text):
            yield quote
