"""Has a model reword plain RFIs and propose answers. References and quotes stay the finding's."""

import re
from collections.abc import Sequence
from typing import Annotated

from pydantic import BaseModel, Field

from pipeline.agents.agent import Asked, whole_or_halves
from pipeline.agents.untrusted import OR_NONE, Words
from pipeline.llm.gateway import Gateway
from pipeline.llm.question import ModelFailure, Question
from pipeline.model.rfi import Rfi

RFIS_A_CALL = 8
MAX_QUOTES = 12
MAX_SUBJECT = 200
#: A word or a whole value: `A1.01`, `2x6`, `5/8`, `3'-6`.
TERM = re.compile(r"\w+(?:(?:[.,/-]|['’]-?)\d\w*)*")
#: An inch mark follows a figure, so it opens no quotation.
QUOTATION = re.compile(r"(?:“|(?<![\w'])\")([^“”\"]+)[”\"]")


class Wording(BaseModel):
    question: Words
    subject: Words = Field("", max_length=MAX_SUBJECT)
    background: Words = ""
    proposed_answer: Words = ""


class Reworded(Wording):
    id: str


class Wordings(BaseModel):
    rfis: list[Annotated[Reworded | None, OR_NONE]]


def reword(gateway: Gateway, rfis: Sequence[Rfi]) -> list[Asked[Wording]]:
    """One call for them all. Each wording is held to its own draft, so none borrows another's figures."""
    try:
        answers = whole_or_halves(lambda part: _ask(gateway, part), rfis, _halves)
    except ModelFailure as failure:
        return [_result(rfi, failure=failure.cause) for rfi in rfis]
    worded = {said.id: said for answer in answers for said in answer.rfis if said}
    return [_checked(rfi, worded.get(rfi.issue_id)) for rfi in rfis]


def _ask(gateway: Gateway, rfis: Sequence[Rfi]) -> Wordings:
    drafts = [
        {
            "id": rfi.issue_id,
            **rfi.model_dump(include={"subject", "background", "question", "references"}),
            "quotes": [[quote.sheet, quote.source_text] for quote in rfi.evidence[:MAX_QUOTES]],
        }
        for rfi in rfis
    ]
    return gateway.ask(Question("rfi", rfis[0].issue_id, "rfi", {"drafts": drafts}, Wordings))


def _halves(rfis: Sequence[Rfi]) -> list[Sequence[Rfi]]:
    middle = len(rfis) // 2
    return [rfis[:middle], rfis[middle:]] if middle else []


def _checked(rfi: Rfi, said: Reworded | None) -> Asked[Wording]:
    if not said or not said.question:
        return _result(rfi, failure="bad_answer")
    wording = Wording(**said.model_dump(exclude={"id"}))
    return _result(rfi, failure="invented") if _invents(wording, rfi) else _result(rfi, wording)


def _result(rfi: Rfi, value: Wording | None = None, failure: str | None = None) -> Asked[Wording]:
    sheets = tuple(dict.fromkeys(quote.sheet_name for quote in rfi.evidence))
    return Asked[Wording](scope=rfi.issue_id, title=rfi.subject, sheets=sheets, value=value, failure=failure)


def _invents(wording: Wording, rfi: Rfi) -> bool:
    """Whether it has a figure, a sheet number or a quotation that the plain draft does not."""
    quotes = (quote.source_text for quote in rfi.evidence)
    known = _folded([rfi.subject, rfi.background, rfi.question, *rfi.references, *quotes])
    written = _folded(list(wording.model_dump().values()))
    new_terms = set(TERM.findall(written)) - set(TERM.findall(known))
    return any(map(str.isdigit, "".join(new_terms))) or any(
        quotation.strip(" .,") not in known for quotation in QUOTATION.findall(written)
    )


def _folded(texts: list[str]) -> str:
    return " ".join(" ".join(texts).casefold().split())
