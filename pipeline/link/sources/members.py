"""Member labels and structural schedules. Those that size one member share a subject."""

from collections import Counter
from collections.abc import Iterator, Sequence

from pipeline.link.members.callouts import by_callout
from pipeline.link.members.marks import by_mark, by_near_miss, by_table
from pipeline.link.members.mentions import Mention, MentionPair, mentions_on
from pipeline.link.members.places import by_place
from pipeline.link.mirrors import mirrored_values
from pipeline.model.assertion import Assertion, Location, asserted
from pipeline.model.drawing_set import DrawingSet

ATTRIBUTE = "member size"


def assertions(drawings: DrawingSet) -> Iterator[Assertion]:
    mentions = list(drawings.workings.gather(mentions_on, drawings.sheets))
    drawn = [*by_mark(mentions), *by_callout(mentions), *by_place(mentions)]
    # A label that is already in a conflict needs no guess at its partner.
    placed = {m for pair in drawn if not pair.first.agrees(pair.second) for m in (pair.first, pair.second)}
    drawn += [pair for pair in by_near_miss(mentions) if placed.isdisjoint((pair.first, pair.second))]
    subjects = _subjects([*drawn, *by_table(mentions, mirrored_values(drawings))])
    for mention in mentions:
        yield asserted(
            mention.sheet,
            mention.label.quote,
            "structure",
            ATTRIBUTE,
            mention.label.designation,
            subject=subjects.get(mention, ""),
            location=Location(tag=mention.mark or None),
            view=mention.label.view,
        )


def _subjects(matches: Sequence[MentionPair]) -> dict[Mention, str]:
    """Chains of matches are one member, named by its first match that differs, or else its first."""
    differing = [match for match in matches if not match.first.agrees(match.second)]
    # A plain 2x6 agrees with both (2) 2x6 and (3) 2x6, and must not join them.
    equal = [match for match in matches if match.first.member == match.second.member]
    groups: dict[Mention, list[Mention]] = {}
    for first, second, _ in (*differing, *equal):
        small, large = sorted((groups.setdefault(m, [m]) for m in (first, second)), key=len)
        if small is not large:
            large += small
            groups.update(dict.fromkeys(small, large))
    subjects: dict[Mention, str] = {}
    used: Counter[str] = Counter()
    for first, _, name in (*differing, *equal):
        if first not in subjects:
            used[name] += 1
            subjects.update(
                dict.fromkeys(groups[first], name + (f" ({used[name]})" if used[name] > 1 else ""))
            )
    return subjects
