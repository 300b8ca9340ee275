"""An item's place in its job's review. It is stored on the item, so that no page decodes findings to sort."""

from enum import IntEnum
from typing import TypedDict

from pipeline.checks.cleanup import consultant_of, is_cleanup, reading_order
from pipeline.model.digest import digest
from pipeline.model.finding import Finding

#: Bytes of a discipline's name that its place in the order rests on.
_NAME = 16


class Aside(IntEnum):
    """Why it comes after all the rest."""

    NO = 0
    REFUTED = 1
    CLOSED = 2


class Ranking(TypedDict):
    aside: int
    bundle: str
    rank: str
    alike: str


def ranking(finding: Finding | None, *, blocking: bool, refuted: bool, closed: bool = False) -> Ranking:
    """By exposure, with clean-up last and by discipline. What blocks is never mere clean-up.

    `finding` is as the machine last found it, so that a correction moves nothing.
    """
    aside = Aside.CLOSED if closed else Aside.REFUTED if refuted else Aside.NO
    if finding is None:
        return Ranking(aside=aside, bundle="", rank=f"{aside:d}1", alike="")
    bundle = consultant_of(finding).replace("\0", "") if is_cleanup(finding) else ""
    bundle = "" if blocking or refuted else bundle
    no_gap, cleanup, less_exposed, severity = reading_order(finding)
    # Digits of a fixed width sort alike under every collation.
    name = "".join(f"{byte:03}" for byte in bundle.encode(errors="replace")[:_NAME].ljust(_NAME, b"\0"))
    rank = f"{aside:d}0{no_gap:d}{cleanup:d}{name}{500 + less_exposed:03}{severity}"
    kind = (bundle,) if bundle else (finding.check, finding.category, finding.severity)
    return Ranking(aside=aside, bundle=bundle, rank=rank, alike="" if refuted else digest(*kind))
