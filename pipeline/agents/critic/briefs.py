"""What the critic is shown of a batch of clusters."""

from collections.abc import Sequence
from typing import Any

from pipeline.agents.brief import Brief
from pipeline.agents.critic.choice import Case, readings_of
from pipeline.agents.pictures import Picture, legible_side, whole_picture
from pipeline.agents.statements import entries_printing
from pipeline.link.linked_set import LinkedSet
from pipeline.model.assertion import Assertion
from pipeline.model.digest import digest

#: What a picture shows on each side of its subject, as a share of the most that is legible.
AROUND = 0.15
#: Pixels of small lettering. A disputed digit must be plain.
LETTER = 16
#: Letters by which the context names a member. Its entry is sent whole.
NAMED_BY = 40


def brief_of(drawings: LinkedSet, batch: Sequence[Case], most_pictures: int) -> Brief:
    entries = (e for case in batch for member in case.members for e in entries_printing(drawings, member))
    others = f" and {len(batch) - 1} more" if len(batch) > 1 else ""
    disputes = [
        {
            "subject": dispute.subject,
            "attribute": dispute.attribute,
            "may_be_a_misreading": not dispute.exact,
            "readings": [_row(drawings, member) for member in readings_of(drawings, dispute)],
        }
        for case in batch
        for dispute in case.disputes
    ]
    return Brief(
        key=f"{batch[0].key[:150]}{others} ({digest(*(case.key for case in batch))[:8]})",
        agent="critic",
        title=f"what the sheets say of {batch[0].name}{others}",
        entries=tuple(dict.fromkeys(entries)),
        views=_pictures(drawings, batch, most_pictures),
        context={
            "clusters": [
                {"about": case.name, "members": [_row(drawings, member) for member in case.members]}
                for case in batch
            ],
            "disputed_attributes": disputes,
            "already_found": sorted({title for case in batch for title in case.reported}),
        },
    )


def _pictures(drawings: LinkedSet, batch: Sequence[Case], most: int) -> tuple[Picture, ...]:
    """Of what may be misread, and then of the sides of disputes. Each has its subject in the middle."""
    doubtful = (member for case in batch for member in case.members if not member.exact)
    sides = (side for case in batch for dispute in case.disputes for side in readings_of(drawings, dispute))
    pictures: list[Picture] = []
    for member in (*doubtful, *sides):
        box, sheet = member.quote.box, drawings.at(member.ref)
        if len(pictures) < most and not any(p.ref == member.ref and p.box.contains(box) for p in pictures):
            shows = f"{_matter(member)}, in the middle"
            if picture := whole_picture(sheet, box.grown(AROUND * legible_side(sheet)), shows, LETTER):
                pictures.append(picture)
    return tuple(pictures)


def _matter(member: Assertion) -> str:
    at = member.location
    return " ".join(filter(None, (member.subject or at.tag or at.room, member.attribute)))


def _row(drawings: LinkedSet, member: Assertion) -> list[Any]:
    box, doubt = member.quote.box, [] if member.exact else [member.quote.read_by]
    sheet, words = drawings.at(member.ref).name, member.quote.text[:NAMED_BY]
    return [sheet, round(box.x0), round(box.y0), _matter(member), words, *doubt]
