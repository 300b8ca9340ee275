"""A letter's items: its outline, and which paragraphs only govern those under them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby

from pipeline.model.drawing_set import Letter
from pipeline.read.letters.lines import Line, body_of
from pipeline.read.letters.targets import leads_with_target, targets_in

#: Words.
LONGEST_HEADING = 8
LONGEST_GOVERNING = 16
#: In letter heights.
INDENT = 0.9

_LABEL = re.compile(
    r"(?:(?i:item|question|rfi|clarification) ?(?i:no\.? ?|# ?)?"
    r"(?P<named>[A-Z]{0,4}[-.]?\d+(?:[-.]\d+)*)[.:)]?"
    r"|(?P<plain>(?:ADD?|ASI)[-.]?\d+[-.]\d+|Q[-.]?\d{1,3}|\d{1,2}(?:[-.]\d{1,3}){1,3})[.:)]?"
    r"|\(?(?P<closed>\d{1,3}|[A-Za-z]|[IVX]{2,4}|[ivx]{2,4})[.)]"
    r"|[•▪●◦·\uf0b7])(?: [–—-])?(?: |$)"
)
_QUESTION = re.compile(r"(?:Q|QUESTION) ?[:.] ", re.IGNORECASE)
_ANSWER = re.compile(r"(?:[AR][-.]?\d{0,3} ?:|[AR]\d{1,3}\.(?= )|(?i:answer|response|reply)\b[ #\d]*[:.–-])")
_VERB = re.compile(
    r"\b(?:add|delete|revise|replace|change|provide|remove|omit|insert|substitute|relocate|amend|modify|"
    r"clarify|disregard|reissue|shall|is|are)\b|\b(?:add|delet|revis|replac|chang|remov|reissu)ed\b",
    re.IGNORECASE,
)
_TOPIC = re.compile(
    r"\b(?:drawings?|specifications?|manual|general|questions?|clarifications?|changes|revisions|description|"
    r"requirements|substitutions|attachments?|enclosures?|architectural|structural|civil|mechanical|"
    r"electrical|plumbing|landscape)\b",
    re.IGNORECASE,
)
_ENCLOSED = re.compile(r"(?:list of )?(?:attachments?|enclosures?|distribution|cc)\b", re.IGNORECASE)
#: A street's or a project's number looks like a section's or a sheet's, but has no colon or dash after it.
_ADDRESS = re.compile(r"(?:\d{5}|[A-Z]{3}-?\d[\d.-]*),? [A-Za-z]")
_SALUTATION = re.compile(r"Dear |(?:To|From|Attention|Attn):|MEMO", re.IGNORECASE)


@dataclass
class _Paragraph:
    #: Its label's shape, such as `9.` or `(a)`. Without a label: heading, target, question or prose.
    style: str
    label: str
    lines: list[Line]
    words: list[str]
    children: list[_Paragraph] = field(default_factory=list)

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.words))

    @property
    def left(self) -> float:
        return self.lines[0].box.x0

    def all_lines(self) -> list[Line]:
        return [*self.lines, *(line for child in self.children for line in child.all_lines())]


@dataclass(frozen=True)
class Item:
    #: Those of the paragraphs that govern it, and then its own.
    labels: tuple[str, ...]
    headings: tuple[str, ...]
    text: str
    lines: tuple[Line, ...]
    attached: bool = False

    @property
    def label(self) -> str:
        return ".".join(self.labels)


def items_of(letter: Letter) -> list[Item]:
    """Of what is bound behind it, only letters have items. A product's data sheet has lists too."""
    items = _labelled(list(_items(_outline(body_of(letter.pages)))))
    for signed, run in groupby(body_of(letter.attached), key=lambda line: line is None):
        lines = [] if signed else [line for line in run if line]
        if opening := next((line for line in lines if _SALUTATION.match(line.text)), None):
            found = _labelled(list(_items(_outline(lines[lines.index(opening) :]))))
            items += [replace(item, attached=True) for item in found]
    return items


def _outline(lines: Iterable[Line | None]) -> list[_Paragraph]:
    roots: list[_Paragraph] = []
    stack: list[_Paragraph] = []
    for line in lines:
        if line is None:
            # A form is signed at its head, too.
            if any(_items(roots)):
                break
            continue
        new = _opened_by(line, stack[-1] if stack else None)
        if new is None:
            stack[-1].lines.append(line)
            stack[-1].words.append(line.text)
            continue
        del stack[_depth(new, stack) :]
        (stack[-1].children if stack else roots).append(new)
        stack.append(new)
    return roots


def _opened_by(line: Line, current: _Paragraph | None) -> _Paragraph | None:
    """None where the line goes on with the current paragraph."""
    text = line.text
    indented = current is not None and line.box.x0 > current.left + INDENT * line.size
    asked = current is not None and (current.style[0] in "qQ" or "?" in current.text)
    if current and asked and (_ANSWER.match(text) or (text[:3] == "A. " and current.style == "question")):
        return None
    if label := _label(line):
        style, number, rest = label
        wrapped = current and not line.opens and not current.text.endswith((".", ":", ";", "?"))
        if not (current and wrapped and style != current.style and (indented or "9.9" in style)):
            return _Paragraph(style, number, [line], [rest])
    if current and not (line.opens and current.text):
        return None
    if _QUESTION.match(text):
        titled = current and current.label and not asked and not current.text.endswith(".")
        return None if titled else _Paragraph("question", "", [line], [text])
    if current and current.label and indented:
        return None
    if leads_with_target(text) and not _ADDRESS.match(text):
        return _Paragraph("target", "", [line], [text])
    if _is_heading(text) and not (current and current.style == "target" and indented):
        return _Paragraph("heading", "", [line], [text])
    if current is None or current.style in ("heading", "prose"):
        return _Paragraph("prose", "", [line], [text])
    return None


def _label(line: Line) -> tuple[str, str, str] | None:
    """Its style, its number and the words that follow it."""
    first = line.pieces[0].text
    if len(line.pieces) > 1 and re.fullmatch(r"\d{1,3}", first):
        # The first column of a table.
        return "9", first, line.text[len(first) + 1 :]
    found = _LABEL.match(line.text)
    if not found or _QUESTION.match(line.text):
        return None
    rest = line.text[found.end() :]
    if found["plain"] and rest[:1].islower():
        return None
    shape = re.sub(r"\d+", "9", found[0].strip(" –—-:"))
    if found["closed"]:
        shape = re.sub(r"[A-Z]+", "A", re.sub(r"[a-z]+", "a", shape))
    elif found["named"]:
        shape = shape[:4].lower()
    return shape, found["named"] or found["plain"] or found["closed"] or "", rest


def _is_heading(text: str) -> bool:
    if len(text.split()) > LONGEST_HEADING or text.endswith((".", ",", "?")) or _VERB.search(text):
        return False
    if re.match(r"This |(?:Subject|Re|Project|From|To): ", text, re.IGNORECASE):
        return False
    return bool(_TOPIC.search(text)) and text[0].isupper() and not _ANSWER.match(text)


def _depth(new: _Paragraph, stack: list[_Paragraph]) -> int:
    """How many of the open paragraphs it stands under."""
    reach = INDENT * new.lines[0].size
    if new.style == "heading":
        return 0
    for depth, other in enumerate(stack):
        # Numbers that are set flush right start further left as they grow.
        if other.style == "prose" or (other.style == new.style and new.left < other.left + 1.5 * reach):
            return depth
        if other.style != "heading" and not _is_heading(other.text):
            outdented = new.left < other.left - reach
            if outdented or (not new.label and other.label and new.left < other.left + reach):
                return depth
    return len(stack)


def _items(
    paragraphs: Iterable[_Paragraph], labels: tuple[str, ...] = (), headings: tuple[str, ...] = ()
) -> Iterator[Item]:
    for paragraph in paragraphs:
        text, own = paragraph.text, (*labels, *filter(None, [paragraph.label]))
        if _ENCLOSED.match(text) and len(text.split()) <= LONGEST_HEADING:
            continue
        if _governs(paragraph):
            yield from _items(paragraph.children, own, (*headings, *filter(None, [text])))
        elif _says_something(paragraph, headings):
            lines = paragraph.all_lines()
            words = " ".join([text, *(line.text for line in lines[len(paragraph.lines) :])])
            yield Item(own, headings, words.strip(), tuple(lines))


def _governs(paragraph: _Paragraph) -> bool:
    """What follows "Add this paragraph:" is part of the item. What follows "Sheet A101:" is items."""
    text, children = paragraph.text, paragraph.children
    if not children or paragraph.style == "heading":
        return bool(children)
    if "?" in text or paragraph.style == "question":
        return False
    if len(text.split()) <= LONGEST_GOVERNING and not _VERB.search(re.sub(r"\([^()]*\)", "", text)):
        return True
    ordered = all(_VERB.match(child.text) or leads_with_target(child.text) for child in children)
    return ordered and text.endswith(":") and not re.search(r"\b(?:add|insert|read)\b", text, re.IGNORECASE)


def _says_something(paragraph: _Paragraph, headings: tuple[str, ...]) -> bool:
    text = paragraph.text
    if paragraph.style == "prose":
        named = any(not target.bare and target.number for target in targets_in(text))
        preamble = re.search(r"\b(?:this (?:addend|bulletin)|acknowledge|the following)", text, re.IGNORECASE)
        return named or bool(headings and _VERB.search(text) and not preamble)
    nothing = re.fullmatch(r"(?:none|not used|n/a|no changes?)\W*", text, re.IGNORECASE)
    return bool(text) and paragraph.style != "heading" and not nothing


def _labelled(items: list[Item]) -> list[Item]:
    """A label such as 01-02 needs no other before it, where no other item has it."""
    uses = Counter(item.labels[-1:] for item in items)
    whole = {last for last, count in uses.items() if count == 1 and last and re.search("[-.]", last[0])}
    return [replace(item, labels=item.labels[-1:]) if item.labels[-1:] in whole else item for item in items]
