"""Whether some lines of text say what a model quoted, word for word.

Stricter than `pipeline.checks.look_up`, which trusts a rule's box: a model's box may take in many lines,
and a quote must not be pieced together from them.
"""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from pipeline.agents.spelling import spelled
from pipeline.model.page import Text

#: Letter heights between two lines of one note.
LINE_GAP = 2
#: Words in one item of a list, at most.
LIST_ITEM = 3
#: Lines that are weighed as a correction, and characters of each that are compared.
MOST_LINES, MOST_CHARACTERS = 200, 400

#: What a quote may not cut: a word, or a number with its sign and parts (`.75`, `-2'`, `2 x 6`, `1 1/2`,
#: `3' - 6`, `1:12`, `1,200`).
_TOKEN = re.compile(
    r"(?:(?<![\w'\")])-(?=\d+(?:['\"]|\.\d))|(?<!\w)\.(?=\d))?\w+"
    r"(?:(?:[./-]|(?<=\d):|(?<=\d)' ?-? ?|(?<=\d) x )\d\w*|(?<=\d) \d\d?/\d\d?\b|,\d{3}\b)*|\S"
)
#: A model may close a quote with a stop of its own, or mark where it cut the sentence.
_ENDS = re.compile(r"^(?:…|\.{3})|(?:…|\.{3}|(?<=\S)[.,;:])$")

#: A quote that begins straight after this, or ends straight before the next, says the opposite of its sheet.
_DENIES = r"\b(?:not|non|never|cannot|without|\w+n ' t)(?: (?:-|to|be|an?))*"
_DENIED_BEFORE, _DENIED_AFTER = re.compile(f"{_DENIES}$"), re.compile(r"(?:(?:is|are|:|-) )?not\b|: no$")
#: NO. 5 and NO 5 are numbers.
_DENIAL = re.compile(rf"{_DENIES}\b|\bno\b(?! \.| #| \d)")
#: A denial reaches over the rest of its clause, unless it sets a bound or is a set phrase.
_REACHES = re.compile(
    r"\b(?:not|never|cannot|neither|\w+n ' t|no(?= [a-z]))\b(?! (?:to |be )?"
    r"(?:less|more|greater|fewer|exceed\w*|(?:over|under)(?= \d)|limited|only|scale|shown|noted|indicated"
    r"|specified|otherwise|used|in contract|for construction)\b)"
)
_CLAUSE_END = re.compile(r"(?:^| )(?:[.;:!)-]|but|except|unless|then|instead)(?= |$)")
_OR = re.compile(r"\bn?or\b")
_WAIVED = re.compile(
    r"(?:(?!where|when|if|that|which|unless|and)\w+ ){1,8}not (?:be )?(?:required|needed|permitted|allowed)\b"
)
#: A line that ends so goes on in the next.
_RUNS_ON = re.compile(r"(?:,|\b(?:n?or|and|to|be|the|an?|any|of|in|at|on|for|with|is|are|shall))$")


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(spelled(text))


def says(quote: str, starts: Sequence[Text], lines: Sequence[Text]) -> bool:
    """Whether the quote begins in one of `starts`, and runs on through `lines` without skipping a word."""
    return any(not _reversed(match) for match in _matches(quote, starts, lines))


def with_its_denial(quote: str, starts: Sequence[Text], lines: Sequence[Text]) -> str | None:
    """The whole lines, where the quote's words are there but leave out the NOT that governs them."""
    return next((match.text for match in _matches(quote, starts, lines) if _reversed(match)), None)


def denies(text: str) -> bool:
    return bool(_DENIAL.search(" ".join(tokens(text))))


def nearest(quote: str, lines: Sequence[Text]) -> tuple[str, float]:
    """The run of lines that is most like the quote, and how alike they are, from 0 to 1."""
    wanted = spelled(quote)[:MOST_CHARACTERS]
    words = set(wanted.split())
    likely = sorted(lines, key=lambda line: -len(words.intersection(spelled(line.text).split())))
    matcher = SequenceMatcher(b=wanted, autojunk=False)
    best = ("", -1.0)
    for start in likely[:MOST_LINES]:
        for run in _runs(start, lines, len(wanted)):
            matcher.set_seq1(spelled(run)[:MOST_CHARACTERS])
            if matcher.quick_ratio() > best[1] and (ratio := matcher.ratio()) > best[1]:
                best = (run, ratio)
    return best


def _squeezed(text: str) -> str:
    return text.replace(" ", "")


class _QuoteMatch(NamedTuple):
    """A quote's tokens, those on either side of it, and the lines that hold them."""

    before: list[str]
    words: list[str]
    after: list[str]
    text: str


def _reversed(match: _QuoteMatch) -> bool:
    before, after = " ".join(match.before), " ".join(match.after)
    after_no = match.before[-1:] == ["no"] and match.words[0].isalpha()
    beside = _DENIED_BEFORE.search(before) or _DENIED_AFTER.match(after)
    waived = match.words[-1] not in ".;" and _WAIVED.match(after)
    return after_no or bool(beside or waived) or _denied_earlier(match)


def _denied_earlier(match: _QuoteMatch) -> bool:
    """DO NOT CUT, NOTCH OR DRILL JOISTS. A comma ends the denial, unless it is one of a list."""
    clause = _CLAUSE_END.split(" ".join(match.before))[-1]
    rest = _CLAUSE_END.split(" ".join(match.words + match.after))[0]
    whole = f"{clause} {rest}"
    for denial in _REACHES.finditer(whole):
        if denial.start() < len(clause):
            between = clause[denial.end() :]
            listed = all(len(item.split()) <= LIST_ITEM for item in between.split(",")[:-1])
            if "," not in between or (listed and _OR.search(whole, clause.rindex(","))):
                return True
    return False


def _matches(quote: str, starts: Sequence[Text], lines: Sequence[Text]) -> Iterator[_QuoteMatch]:
    wanted = _squeezed(_ENDS.sub("", spelled(quote)))
    figures = re.findall(r"\d+", spelled(quote))
    for line in starts if wanted else ():
        words = tokens(line.text)
        for at in (at for at, word in enumerate(words) if word[0] == wanted[0]):
            for match in _spellings(wanted, line, at, lines):
                # Spacing means nothing, except between digits: 1 1/2 is not 11/2.
                if re.findall(r"\d+", " ".join(match.words)) == figures:
                    yield _led_in(match, line, lines)


def _led_in(match: _QuoteMatch, first: Text, lines: Sequence[Text]) -> _QuoteMatch:
    """With the line before, where a note wraps after its NOT."""
    goes_on = _OR.match(spelled(first.text))
    for line in lines:
        words = " ".join(before := tokens(line.text))
        runs_on = _REACHES.search(words) and (goes_on or _RUNS_ON.search(words))
        if (runs_on or _DENIED_BEFORE.search(words)) and first in _next(line, lines):
            return match._replace(before=before + match.before, text=f"{line.text} {match.text}")
    return match


def _spellings(wanted: str, start: Text, at: int, lines: Sequence[Text]) -> Iterator[_QuoteMatch]:
    """Each run of whole tokens that spells `wanted`, from token `at` of `start`."""
    first = tokens(start.text)
    paths: list[tuple[Text, list[str], list[str], int, str]] = [(start, first[at:], [], 0, start.text)]
    tried = set()
    while paths:
        line, words, taken, done, text = paths.pop()
        for count, word in enumerate(words, start=1):
            if not wanted.startswith(_squeezed(word), done):
                break
            done += len(_squeezed(word))
            if done == len(wanted):
                yield _QuoteMatch(first[:at], [*taken, *words[:count]], words[count:], text)
                break
        else:
            if (line, done) not in tried:
                tried.add((line, done))
                paths += [
                    (after, tokens(after.text), taken + words, done, f"{text} {after.text}")
                    for after in _next(line, lines)
                ]


def _runs(start: Text, lines: Sequence[Text], length: int) -> Iterator[str]:
    """The line alone, and then with those after it, until that is as long as the quote."""
    run, line = start.text, start
    yield run
    while len(run) < length and (following := _next(line, lines)):
        line = following[0]
        run = f"{run} {line.text}"
        yield run


def _next(line: Text, lines: Sequence[Text]) -> list[Text]:
    """What a reader could go on to: the next words along, or the line below."""
    own = line.box.upright(line.angle)
    others = [(o.box.upright(line.angle), o) for o in lines if o.angle == line.angle and o is not line]
    along = [(box, o) for box, o in others if box.x0 >= own.cx and box.y_overlap(own) > own.height / 4]
    below = [
        (box, o)
        for box, o in others
        if box.cy > own.cy + own.height / 4
        and box.y0 - own.y1 < LINE_GAP * line.size
        and box.x_overlap(own) > 0
    ]
    next_column = min((box.x1 for box, _ in along), default=0)
    next_row = min((box.cy + box.height / 2 for box, _ in below), default=0)
    return [
        *(other for box, other in along if box.x0 < next_column),
        *(other for box, other in below if box.cy < next_row),
    ]
