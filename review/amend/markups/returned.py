"""What a returned file says, whatever the job makes of it. A preview carries it to its confirmation."""

from pipeline.model.finding import Record
from pipeline.model.geometry import Box


class State(Record):
    """A review state that stands on one of a finding's marks."""

    state: str
    author: str
    sheet: str
    #: The same in every later save of the file.
    key: str


class Reply(Record):
    author: str
    text: str


class Answered(Record):
    """One of our findings, with what was set or written on any of its marks."""

    issue_id: str
    states: tuple[State, ...]
    replies: tuple[Reply, ...]


class OwnMark(Record):
    """A reviewer's annotation, with all that belongs to it."""

    #: Its file's place in the job's input, from 1. Both are 0 on a page that is not the job's.
    place: int
    page: int
    sheet: str
    #: In a word or two: "cloud", "note".
    kind: str
    author: str
    text: str
    replies: tuple[Reply, ...] = ()
    boxes: tuple[Box, ...] = ()
    #: A later save of the file has at least one of them, though the mark was moved or reworded.
    keys: tuple[str, ...] = ()
    #: Why it is no finding, if it is none.
    no_finding: str = ""


class Returned(Record):
    file: str
    answered: tuple[Answered, ...]
    own: tuple[OwnMark, ...]
