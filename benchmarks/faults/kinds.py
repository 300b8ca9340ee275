"""The kinds of fault, and how many there are of each."""

import random
import threading
from collections.abc import Callable, Sequence

CHILD = "A worker's child killed"
WHOLE_WORKER = "A whole worker killed"
WEB = "The web process killed"
DATABASE = "The database restarted"
BROKER = "The broker emptied"
POWER_CUT = "A power cut"
HANG = "The database hangs, then goes on"
DEAD_HANG = "The database hangs, and its connections stay dead"
S3_ERROR = "S3 answers 500"
S3_SLOW_DOWN = "S3 answers 503 SlowDown"
S3_RESET = "S3 resets the connection"
S3_CUT = "S3 cuts a body short"
S3_FALSE_FAILURE = "S3 stores a file, and says that it failed"
S3_HANG = "S3 hangs"

HANGS = (HANG, DEAD_HANG)
OF_S3 = (S3_ERROR, S3_SLOW_DOWN, S3_RESET, S3_CUT, S3_FALSE_FAILURE, S3_HANG)
#: Of 1,000 faults. Those that take many seconds are fewer.
SHARES = {
    CHILD: 170,
    WHOLE_WORKER: 150,
    WEB: 150,
    DATABASE: 120,
    BROKER: 228,
    POWER_CUT: 50,
    **dict.fromkeys(HANGS, 30),
    **dict.fromkeys(OF_S3, 12),
}
#: For the command line.
GROUPS = {
    "kills": (CHILD, WHOLE_WORKER, WEB, DATABASE, BROKER),
    "power": (POWER_CUT,),
    "hangs": HANGS,
    "s3": OF_S3,
}
#: How far a fault may go ahead of one that has to wait. So the quick kinds last as long as the slow ones.
AHEAD = 30


class Deck:
    """The faults that are still to come, which the deployments draw from together."""

    def __init__(self, count: int, kinds: Sequence[str], chance: random.Random) -> None:
        dealt = dict.fromkeys(kinds, 0)
        for _ in range(count):
            dealt[min(kinds, key=lambda kind: dealt[kind] / SHARES[kind])] += 1
        self.cards = [kind for kind in kinds for _ in range(dealt[kind])]
        chance.shuffle(self.cards)
        self._lock = threading.Lock()

    def draw(self, fits: Callable[[str], bool], *, ahead: int | None = AHEAD) -> str | None:
        with self._lock:
            if kind := next(filter(fits, self.cards[:ahead]), None):
                self.cards.remove(kind)
            return kind
