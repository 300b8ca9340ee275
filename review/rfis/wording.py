"""The words that an RFI takes from its findings, and carrying a change of them past a person's edits."""

from collections.abc import Iterable, Mapping, Sequence

from pipeline.report.rfi_groups import joined_subject
from pipeline.report.rfi_wording import UNKNOWN_IMPACT
from review.rfis.items import RfiItem
from review.rfis.models import LINE

LINES = ("references", "specification")
IMPACTS = ("cost_impact", "schedule_impact")
#: What a finding keeps of its own RFI while it is in a joined one.
OWN_WORDS = ("subject", "background", "question", "proposed_answer", *LINES, *IMPACTS)


def joined_words(items: Sequence[RfiItem]) -> dict[str, str]:
    """The head of a joined RFI. Each finding's own words are printed under it."""
    own = [item.first.apart for item in items]
    subject = joined_subject([item.first.finding.current for item in items], [w["subject"] for w in own])
    words = {
        "subject": subject[:LINE],
        "background": "The numbered items are related, and are sent together for that reason.",
        "question": "Please answer each numbered item.",
        "proposed_answer": "",
    }
    for name in LINES:
        words[name] = _once(line for each in own for line in each[name].splitlines())
    for name in IMPACTS:
        known = dict.fromkeys(each[name] for each in own if each[name] not in ("", UNKNOWN_IMPACT))
        words[name] = "; ".join(known)[:LINE] or UNKNOWN_IMPACT
    return words


def carried(now: Mapping[str, str], before: Mapping[str, str], after: Mapping[str, str]) -> dict[str, str]:
    """Of the fields `now`, those that change where the drafted words go from `before` to `after`.

    Drafted words that still stand are replaced. What a person wrote, around them or in their place, stays.
    """
    changed = {}
    for name in (name for name in before if before[name] != after[name]):
        old, new, written = before[name], after[name], now[name]
        if written == old:
            changed[name] = new
        elif name in LINES:
            had, has = old.splitlines(), new.splitlines()
            kept = (line for line in written.splitlines() if line in has or line not in had)
            changed[name] = _once([*kept, *(line for line in has if line not in had)])
        elif old and old in written and not (old in new and new in written):
            changed[name] = written.replace(old, new, 1)
    return {name: words for name, words in changed.items() if words != now[name]}


def _once(lines: Iterable[str]) -> str:
    return "\n".join(dict.fromkeys(lines))
