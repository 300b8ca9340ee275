"""Annotations with their groups, replies and review states, as ISO 32000 (12.5.6.2 and 12.5.6.3) has them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from pipeline.pdf.annotations import Annotation

REVIEW_STATES = ("Accepted", "Rejected", "Cancelled", "Completed", "None")
#: What editors write into a state by themselves.
_BOILERPLATE = re.compile(r"(\w{1,20} )?set by [^\n]{0,200}", re.IGNORECASE)


@dataclass
class Thread:
    #: The annotation that stands on the page, then those grouped with it.
    members: list[Annotation]
    replies: list[Annotation] = field(default_factory=list)
    #: The review states that nothing later has replaced.
    states: list[Annotation] = field(default_factory=list)
    #: How many review states each author has set in all.
    changes: Counter[str] = field(default_factory=Counter)

    @property
    def head(self) -> Annotation:
        return self.members[0]


def threads_of(annotations: Sequence[Annotation]) -> Iterator[Thread]:
    """Of one page. A reply to something that is gone, or in a loop of replies, belongs to none."""
    children = defaultdict(list)
    for annotation in annotations:
        children[annotation.parent].append(annotation)
    for head in children.pop(None, []):
        if head.state:
            continue
        thread, states = Thread([head]), []
        # With each, whose states count under it: anyone's (None), or those of a reply's own author.
        waiting: list[tuple[Annotation, str | None, Annotation | None]] = [(head, None, None)]
        replaced = set()
        for parent, only, earlier in waiting:
            for child in children.pop(parent.number, []):
                if not child.state:
                    grouped = child.grouped and only is None and not parent.state
                    (thread.members if grouped else thread.replies).append(child)
                    waiting.append((child, None if grouped else child.author, earlier))
                elif _is_review(child) and only in (None, child.author):
                    states.append(child)
                    replaced.add(earlier.number if earlier else None)
                    waiting.append((child, only, child))
                else:
                    waiting.append((child, only, earlier))
        thread.changes.update(state.author for state in states)
        thread.states = _latest([state for state in states if state.number not in replaced])
        thread.replies += (state for state in thread.states if _says_more(state))
        thread.replies.sort(key=lambda reply: reply.order)
        yield thread


def _is_review(state: Annotation) -> bool:
    return state.model == "Review" or (not state.model and state.state in REVIEW_STATES)


def _latest(states: list[Annotation]) -> list[Annotation]:
    """Of states that do not reply to each other: by date, and else each author's last on the page."""
    newest = max((state.date for state in states if state.date is not None), default=None)
    standing = (state for state in states if state.date in (None, newest))
    return list({state.author: state for state in sorted(standing, key=lambda state: state.order)}.values())


def _says_more(state: Annotation) -> bool:
    """Whether its text is a person's, rather than the "Accepted set by ..." that an editor writes."""
    return state.text.casefold() not in ("", state.state.casefold()) and not _BOILERPLATE.fullmatch(
        state.text
    )
