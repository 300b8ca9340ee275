"""Which annotations of a page are a reviewer's own findings, and where on the sheet each one points."""

from collections.abc import Iterable, Iterator, Sequence

from pipeline.model import limits
from pipeline.model.digest import digest
from pipeline.model.geometry import Box, bounds
from pipeline.pdf.annotations import Annotation, DrawnPage
from review.amend.findings import MOST_BOXES
from review.amend.markups.returned import OwnMark, Reply
from review.amend.markups.threads import Thread
from review.sheets.pages import JobSheet

#: These say "look here" without a word.
RINGS = ("Polygon", "Square", "Circle")
#: These lie on what they are about, where a text box lies beside it.
AREAS = (*RINGS, "Ink", "PolyLine", "Highlight", "Underline", "Squiggly", "StrikeOut", "Caret")
KINDS = {"Square": "box", "Text": "note", "FreeText": "text box", "Ink": "pen stroke", "PolyLine": "line"}
#: Points on each side of a callout's tip that count as pointed at.
TIP_REACH = 18
#: Points by which an editor's save may shift an annotation that nobody touched.
DRIFT = 3


def is_original(annotation: Annotation, drawn: DrawnPage) -> bool:
    """Whether the drawings came with it, though an editor has since renamed, moved or reworded it."""
    if annotation.original:
        return True
    for other in drawn.annotations:
        if other.subtype == annotation.subtype and other.author == annotation.author:
            named = bool(other.name) and other.name == annotation.name
            placed = all(abs(a - b) <= DRIFT for a, b in zip(other.rect, annotation.rect, strict=True))
            worded = other.text.split() == annotation.text.split()
            # Some libraries name each page's annotations alike, so a name alone proves nothing.
            if named + placed + worded >= 2:
                return True
    return False


def own_marks(threads: Sequence[Thread], sheet: JobSheet, drawn: DrawnPage, file: str) -> Iterator[OwnMark]:
    """`threads` are those of one page that do not start with a mark of ours."""
    new = []
    for thread in threads:
        if not is_original(thread.head, drawn):
            new.append(thread)
        elif added := [reply for reply in thread.replies if not is_original(reply, drawn)]:
            why = "It answers a comment that the drawings came with."
            yield _mark(Thread(added), sheet, drawn).model_copy(update={"no_finding": why, "kind": "reply"})
    limits.OWN_MARKS.check(len(new), file)
    for thread in _with_callouts(new):
        yield _mark(thread, sheet, drawn)


def kind_of(annotation: Annotation) -> str:
    if annotation.cloudy:
        return "cloud"
    return "callout" if annotation.tip else KINDS.get(annotation.subtype, annotation.subtype.lower())


def replies_in(annotations: Iterable[Annotation]) -> tuple[Reply, ...]:
    return tuple(dict.fromkeys(Reply(author=one.author, text=one.text) for one in annotations if one.text))


def _with_callouts(threads: list[Thread]) -> list[Thread]:
    """A callout that points at a ring belongs to it, as do loose words in a ring that has none."""
    rings = [one for one in threads if one.head.subtype in RINGS and not _no_finding(one)]
    wordless = [ring for ring in rings if not any(member.text for member in ring.members)]
    kept = []
    for thread in threads:
        head, around = thread.head, []
        if len(thread.members) == 1 and head.subtype in ("FreeText", "Text") and not _no_finding(thread):
            spot = Box(*head.tip, *head.tip) if head.tip else head.rect
            around = [
                ring
                for ring in (rings if head.tip else wordless)
                if ring.head.author == head.author and ring.head.rect.grown(DRIFT).holds(spot)
            ]
        if around:
            ring = min(around, key=lambda ring: ring.head.rect.area)
            ring.members += thread.members
            ring.replies += thread.replies
        else:
            kept.append(thread)
    return kept


def _no_finding(thread: Thread) -> str:
    members = thread.members
    if any(member.measures for member in members):
        return "A measurement is no finding."
    if all(member.subtype == "Stamp" for member in members):
        return "A stamp is no finding."
    if all(member.hidden for member in members):
        return "It is hidden."
    if withdrawn := [one.state for one in thread.states if one.state in ("Rejected", "Cancelled")]:
        return f"Its state is {withdrawn[0]}."
    worded = any(one.text for one in (*members, *thread.replies))
    if not worded and not any(member.subtype in RINGS or member.cloudy for member in members):
        return "It has no words, and is no cloud or box."
    return ""


def _mark(thread: Thread, sheet: JobSheet, drawn: DrawnPage) -> OwnMark:
    areas = [member for member in thread.members if member.subtype in AREAS]
    pointing = areas or [member for member in thread.members if member.tip] or [thread.head]
    return OwnMark(
        place=sheet.place,
        page=sheet.entry.page,
        sheet=sheet.name,
        kind=kind_of(pointing[0]),
        author=thread.head.author,
        text="\n".join(dict.fromkeys(member.text for member in thread.members if member.text)),
        replies=replies_in(thread.replies),
        boxes=tuple(dict.fromkeys(_shown(member, drawn) for member in pointing))[:MOST_BOXES],
        keys=tuple(key for member in thread.members[:MOST_BOXES] for key in _keys(member, sheet)),
        no_finding=_no_finding(thread),
    )


def _shown(annotation: Annotation, drawn: DrawnPage) -> Box:
    """On the job's own page, so it does not matter if the reviewer turned or cropped theirs."""
    if annotation.tip:
        tip = drawn.shown(*annotation.tip)
        return Box(*tip, *tip).grown(TIP_REACH).rounded()
    x0, y0, x1, y1 = annotation.rect
    corners = [drawn.shown(x0, y0), drawn.shown(x1, y1)]
    if annotation.subtype == "Text":
        # A note's icon stays upright, and hangs from this corner however the page is turned.
        x, y = drawn.shown(x0, y1)
        corners.append((x + x1 - x0, y + y1 - y0))
    box = bounds(corners)
    return (box if min(box.width, box.height) >= 1 else box.grown(DRIFT)).rounded()


def _keys(annotation: Annotation, sheet: JobSheet) -> Iterator[str]:
    """Any two of its name, place and words, as for an original."""
    who = f"{sheet.place}:{sheet.entry.page}", annotation.subtype, annotation.author
    place, words = str([round(edge) for edge in annotation.rect]), " ".join(annotation.text.split())
    yield digest(*who, "", place, words)
    if annotation.name:
        yield digest(*who, annotation.name, place, "")
        if words:
            yield digest(*who, annotation.name, "", words)
        if annotation.created is not None:
            yield digest(*who, annotation.name, str(annotation.created))
