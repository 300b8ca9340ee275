"""The log's filters: who has the ball, what is overdue, and what was promised."""

from collections.abc import Callable

from review.rfis.models import LoggedRfi

#: Each filter's label and test.
SHOWN: dict[str, tuple[str, Callable[[LoggedRfi], bool]]] = {
    "ours": ("With us", lambda rfi: rfi.ball == "ours"),
    "theirs": ("With the design team", lambda rfi: rfi.ball == "theirs"),
    "overdue": ("Overdue", lambda rfi: rfi.overdue),
    "promised": ("Change promised", lambda rfi: bool(rfi.promise)),
    "not_made": ("Change not made", lambda rfi: bool(rfi.promise and rfi.promise.outcome == "not_made")),
}


def rfis_shown(log: list[LoggedRfi], show: str) -> list[LoggedRfi]:
    """All of them, unless `show` is one of SHOWN."""
    return list(filter(SHOWN[show][1], log)) if show in SHOWN else log
