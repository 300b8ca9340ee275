"""Answers a question about a set, in statements whose quotes were found on the sheets."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Annotated

from pydantic import BaseModel, Field

from pipeline.agents.brain.gaps import CAUSES
from pipeline.agents.brief import Brief
from pipeline.agents.contents.index import contents_of, within
from pipeline.agents.contents.parts import Entry, counted_once
from pipeline.agents.context import AgentContext
from pipeline.agents.investigation import investigate
from pipeline.agents.quoting.figures import figures_lacking
from pipeline.agents.quoting.text_layer import lines_at, model_quote_verdict, verdict_of
from pipeline.agents.showing import ModelInput, Quoted
from pipeline.agents.untrusted import OR_NONE, Words, usable
from pipeline.llm.question import ModelFailure
from pipeline.model.answer import Answer, Statement, Withheld
from pipeline.model.digest import digest
from pipeline.model.drawing_set import DrawingSet
from pipeline.model.errors import PdfFailure
from pipeline.model.evidence import cite
from pipeline.model.finding import Evidence, Look

MOST_STATEMENTS, MOST_QUOTES = 12, 12
#: Tokens of the hits in the start, and of those added for a model that cannot search.
HITS, UNASKED = 2500, 12_000
#: Tokens from one view or table, or from the whole specification, after which others' hits go first.
FROM_A_PART = 400
FOR_A_WORD = 32
SHEETS_LISTED = 120
NOT_FOUND = "Nothing that answers this was found."
_ASKING = re.compile(
    r"\b(?:what(?:['’]s)?|which|where|when|who|whose|why|how(?: many| much)?|do|does|did|can|should|was|were"
    r"|there|any|it|its|this|that|these|they|we|i|me|tell|list|please|(?:drawing|sheet)s?|project|specified)\b",
    re.IGNORECASE,
)


class Said(BaseModel):
    text: Words = Field(min_length=1, description="One sentence, with only figures that its quotes have.")
    quotes: list[Annotated[Quoted | None, OR_NONE]] = []


class Sayings(BaseModel):
    statements: list[Annotated[Said | None, OR_NONE]]
    not_told: Words = Field("", description="What was asked and the set does not say. Else empty.")


def answer_question(context: AgentContext, question: str) -> Answer:
    """Where the model fails, the answer says why."""
    model = context.models.stages["ask"].model
    brief = _brief(context.drawings, question)
    try:
        said, shown = investigate(context, brief, "ask", Sayings)
        sayings = usable(said.statements)
    except (ModelFailure, PdfFailure) as failure:
        cause = failure.cause if isinstance(failure, ModelFailure) else "no_picture"
        why = CAUSES.get(cause, CAUSES["failed"])[0]
        return Answer(question=question, model=model, failure=f"No answer: {why}.")
    checked = [_checked(shown, saying) for saying in sayings[:MOST_STATEMENTS]]
    statements = tuple(each for each in checked if isinstance(each, Statement))
    if more := len(sayings) - len(checked):
        checked.append(Withheld(text=f"{more} more.", reason="The answer is too long. Ask for less at once."))
    # No quote bears this sentence out, so it may bring no figure of its own.
    known = (question, *(statement.text for statement in statements))
    invents = figures_lacking(_without_places(said.not_told, context.drawings), known)
    not_told = "Part of what was asked was not found." if invents else said.not_told
    first = Look(what=f"Searched for “{_subject(question)[:150]}”")
    return Answer(
        question=question,
        statements=statements,
        not_told=NOT_FOUND if not sayings and (invents or not not_told) else not_told,
        withheld=tuple(each for each in checked if isinstance(each, Withheld)),
        looked_at=tuple(dict.fromkeys((first, *shown.looks))),
        unread=tuple(dict.fromkeys(s.name for s in context.drawings.sheets if s.failure or s.unread)),
        model=model,
    )


def _subject(question: str) -> str:
    return " ".join(_ASKING.sub(" ", question).replace("?", " ").split())


def _brief(drawings: DrawingSet, question: str) -> Brief:
    hits = within(_hits(drawings, _subject(question)), HITS + UNASKED)
    first = len(within(hits, HITS))
    sheets = [f"{sheet.name}: {sheet.title or ''}" for sheet in drawings.sheets if not sheet.spec]
    return Brief(
        key=f"ask:{digest(question)}",
        agent="ask",
        title="a question about the set",
        context={"question": question, **({"sheets": sheets} if len(sheets) <= SHEETS_LISTED else {})},
        related=tuple(hits[:first]),
        unasked=tuple(hits[first:]),
    )


def _hits(drawings: DrawingSet, subject: str) -> list[Entry]:
    """The best first. A note that has all the words must not hide the table that has only some."""
    contents = contents_of(drawings)
    found, whole = contents.search(subject)
    if whole:
        found += [entry for word in subject.split() for entry in contents.search(word)[0][:FOR_A_WORD]]
    taken: dict[object, float] = defaultdict(float)
    later = {}
    for entry, _ in counted_once(dict.fromkeys(found)):
        source = "specification" if drawings.at(entry.ref).spec else (entry.ref, entry.part)
        later[entry] = taken[source] >= FROM_A_PART or entry.tokens > HITS / 2
        taken[source] += entry.tokens
    return sorted(later, key=later.__getitem__)


def _checked(shown: ModelInput, said: Said) -> Statement | Withheld:
    drawings = shown.context.drawings
    placed = filter(None, map(shown.evidence, filter(None, said.quotes[:MOST_QUOTES])))
    quotes = list(dict.fromkeys(filter(None, (_found(quote, drawings) for quote in placed))))
    if not quotes:
        return Withheld(text=said.text, reason="No quote for it was found on the sheets.")
    things, sentence = len(quotes), _without_places(said.text, drawings)
    headings = [heading for quote in quotes for heading in _headings(quote, drawings)]

    def lacking(cited: Iterable[Evidence]) -> list[str]:
        return figures_lacking(sentence, (*headings, *(quote.source_text for quote in cited)), things)

    for mark in _row_marks(quotes, drawings):
        if len(lacking((*quotes, mark))) < len(lacking(quotes)):
            quotes.append(mark)
    if figures := lacking(quotes):
        return Withheld(text=said.text, reason=f"Its quotes do not have {', '.join(figures[:5])}.")
    return Statement(text=said.text, evidence=tuple(quotes))


def _found(quote: Evidence, drawings: DrawingSet) -> Evidence | None:
    """The quote, marked by what holds it: the sheet's own text, or only OCR's reading."""
    sheet = drawings.at(quote.ref)
    if model_quote_verdict(quote, drawings).verdict == "confirmed":
        return quote.model_copy(update={"read_by": "text"})
    lines = lines_at(quote.box, sheet)
    if any(line.read_by == "ocr" for line in lines):
        verdict = verdict_of(quote.source_text, lines, lines).verdict
        return quote.model_copy(update={"read_by": "ocr"}) if verdict == "confirmed" else None
    return None


def _headings(quote: Evidence, drawings: DrawingSet) -> list[str]:
    """What a quote stands under, which may name its level or its unit."""
    contents = contents_of(drawings)
    entry = contents.entry_at(quote.ref, quote.box)
    part = contents.part_of(entry) if entry else None
    if part is None:
        return []
    return (
        [part.name, *part.columns]
        if part.view is None
        else [drawings.at(part.ref).views[part.view].title.text]
    )


def _row_marks(quotes: Sequence[Evidence], drawings: DrawingSet) -> list[Evidence]:
    """The first cell of each quoted row, and the first line of a note, which say what it is about."""
    entries = filter(None, (contents_of(drawings).entry_at(quote.ref, quote.box) for quote in quotes))
    return [cite(drawings.at(entry.ref), entry.lines[0], "what it is said of") for entry in entries]


def _without_places(sentence: str, drawings: DrawingSet) -> str:
    """The numbers of the set's sheets, and of views on them, are no figures."""
    numbers = sorted({s.number for s in drawings.sheets if s.number and s.number in sentence}, key=len)
    for number in reversed(numbers):
        named = r"(?:\w+/|[Ss]heet )" + "?" * (not number.replace(".", "").isdecimal())
        sentence = re.sub(rf"(?<![\w-]){named}{re.escape(number)}(?!\w|\.\d)", " ", sentence)
    return sentence
