"""Every limit on what a user may bring. docs/limits.md states them, and a test keeps the two alike."""

from __future__ import annotations

from dataclasses import dataclass

from pipeline.model.errors import PastLimit

MB, GB = 2**20, 2**30


@dataclass
class Limit:
    most: int
    #: What is counted, as it reads after the figure.
    of: str
    #: What to do instead. A page has none, since its gap says that.
    cure: str = ""
    #: How many of what is counted make one of the unit that `of` names.
    scale: int = 1

    def __str__(self) -> str:
        return f"{self.most // self.scale:,} {self.of}"

    @property
    def refusal(self) -> str:
        return f"past the limit of {self}. {self.cure}" if self.cure else f"past the limit of {self}"

    def check(self, amount: float, file: str) -> None:
        if amount > self.most:
            raise PastLimit(file, self.refusal)


_SPLIT = "Check the set in parts."

# A large real set is 2,000 sheets and a gigabyte.
SET_SIZE = Limit(20 * GB, "GB of PDFs in a set", _SPLIT, GB)
FILES = Limit(10_000, "files in a set", "Join them into fewer PDFs, or check the set in parts.")
PAGES = Limit(20_000, "pages in a set", _SPLIT)

# One set's ZIPs count together. A bid package that holds each consultant's ZIP is two deep.
ZIP_SIZE = Limit(20 * GB, "GB unpacked from a set's ZIPs", _SPLIT, GB)
ZIP_ENTRIES = Limit(50_000, "entries in a set's ZIPs", "Zip only the drawings.")
ZIP_DEPTH = Limit(3, "levels of ZIPs inside each other", "Unpack them first.")

# Scanners may write a pixel as a point, which makes a 48-inch sheet 400 inches wide.
PAGE_SIDE = Limit(1_000 * 72, "inches on a page's side", scale=72)
PAGE_PATHS = Limit(1_000_000, "paths on a page")

CHECKLIST_SIZE = Limit(10 * MB, "MB in a checklist", "Save its rows alone, as CSV.", MB)
CHECKLIST_ROWS = Limit(2_000, "rows in a checklist", "Leave some out.")

_EXTRACT = "Extract the pages that you marked, and send them in parts."
ANNOTATIONS = Limit(50_000, "annotations in a marked-up set", _EXTRACT)
OWN_MARKS = Limit(500, "marks of a reviewer's own in a marked-up set", _EXTRACT)

ANSWER_FILE_SIZE = Limit(100 * MB, "MB in a file of an RFI's answer", "Upload a reissued set as a job.", MB)
ANSWER_FILES = Limit(20, "files with an RFI's answer", "Put them in a ZIP.")

UPLOAD = Limit(10 * GB, "GB in an upload", "Upload the set in parts, or check it on the command line.", GB)
BODY = Limit(10 * MB, "MB in a request, apart from its files", "Send less at a time.", MB)
DECISIONS = Limit(5_000, "decisions in a request", "Send them in several requests.")

# For each user. A script that waits for each answer is slower than these.
API_RATE = Limit(18_000, "API requests a minute", "Try again in a minute.")
#: Each is paid for.
QUESTION_RATE = Limit(20, "questions a minute", "Try again in a minute.")
UPLOAD_RATE = Limit(300, "uploads a minute", "Try again in a minute.")
