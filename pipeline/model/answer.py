"""The answer to a question about a set."""

from typing import Literal

from pydantic import computed_field

from pipeline.model.finding import Evidence, Look, Record

LONGEST_QUESTION = 500
Outcome = Literal["answered", "in_part", "not_told", "unverified", "failed"]


class Statement(Record):
    text: str
    #: Each was found on its sheet. One that is `read_by` "ocr" was found only in what OCR read.
    evidence: tuple[Evidence, ...]


class Withheld(Record):
    """What the model said and its quotes do not bear out."""

    text: str
    reason: str


class Answer(Record):
    question: str
    statements: tuple[Statement, ...] = ()
    #: What was asked and not found. Empty where all of it was.
    not_told: str = ""
    withheld: tuple[Withheld, ...] = ()
    looked_at: tuple[Look, ...] = ()
    #: The sheets that were not wholly read, and so may hold what was not found.
    unread: tuple[str, ...] = ()
    model: str = ""
    #: Why the model gave no answer, in a sentence.
    failure: str = ""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def outcome(self) -> Outcome:
        if self.failure:
            return "failed"
        if self.statements:
            return "in_part" if self.not_told or self.withheld else "answered"
        return "unverified" if self.withheld else "not_told"


def tidy_question(text: str) -> str:
    """On one line. Raises ValueError, with a sentence for whoever asked."""
    question = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    if not any(map(str.isalnum, question)):
        raise ValueError("Type a question.")
    if len(question) > LONGEST_QUESTION:
        raise ValueError(f"A question has at most {LONGEST_QUESTION} characters.")
    return question
