"""A finding of a reviewer's own, drafted from the answer to a question."""

from textwrap import shorten
from typing import NamedTuple

from review.amend.findings import MOST_BOXES, PageBox
from review.decisions.corrections import LINE_LENGTH, PASSAGE_LENGTH
from review.errors import WrongState
from review.questions.models import JobQuestion


class DraftFinding(NamedTuple):
    spots: list[PageBox]
    wording: dict[str, str]


def draft_from(question: JobQuestion) -> DraftFinding:
    """Of the verified statements only, as many as a finding has boxes for. Raises WrongState."""
    answer = question.answer
    if answer is None or not answer.statements:
        raise WrongState("Only an answer with a verified quote can become a finding.")
    places = {file.file: place for place, file in enumerate(question.job.input.files, start=1)}
    spots: list[PageBox] = []
    said: list[str] = []
    for statement in answer.statements:
        own = (PageBox(places[quote.file], quote.page, quote.box) for quote in statement.evidence)
        more = list(dict.fromkeys((*spots, *own)))
        if said and len(more) > MOST_BOXES:
            break
        spots = more[:MOST_BOXES]
        said.append(statement.text)
    wording = {
        "title": shorten(said[0], LINE_LENGTH, placeholder="…"),
        "description": shorten(" ".join((*said, answer.not_told)), PASSAGE_LENGTH, placeholder="…"),
        "question": question.text,
    }
    return DraftFinding(spots, wording)
