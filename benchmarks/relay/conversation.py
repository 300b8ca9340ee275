"""A conversation's folder, which is all that the server and the answering side share.

system.txt, tools.txt, schema.json    what holds for every turn
turn-N.txt, turn-N-picture-M.png      what turn N adds
turn-N.json                           a hash of turn N's request, and whether it may call tools
reply-N.json, usage-N.json            its reply, and the tokens of both
waiting                               the number of the turn that the server is holding
claim-N                               somebody is answering
"""

import json
import os
import threading
import time
from pathlib import Path
from typing import Any

#: Seconds between looks at a folder.
POLL = 0.25
#: Seconds without a reply after which another may take a conversation over.
LEASE = 900
#: In the relay's folder, once its server has stopped.
CLOSED = "closed"


class Conversation:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.prompt = folder.name.rpartition("-")[0]

    def read(self, name: str) -> str | None:
        try:
            return (self.folder / name).read_text(encoding="utf-8")
        except FileNotFoundError:
            return None

    def load(self, name: str) -> Any:
        return json.loads(self.read(name) or "null")

    def write(self, name: str, text: str) -> None:
        """Whole or not at all, since the other side may be looking."""
        draft = self.folder / f".{os.getpid()}-{threading.get_ident()}"
        draft.write_text(text, encoding="utf-8", errors="backslashreplace")
        draft.replace(self.folder / name)

    def waiting(self) -> int | None:
        """The turn that is held and has no reply."""
        turn: int | None = self.load("waiting")
        return None if turn is None or (self.folder / f"reply-{turn}.json").exists() else turn

    def claim(self) -> bool:
        """True for only one of those who try at once."""
        claims = list(self.folder.glob("claim-*"))
        try:
            if any(time.time() - claim.stat().st_mtime < LEASE for claim in claims):
                return False
            (self.folder / f"claim-{len(claims) + 1}").touch(exist_ok=False)
        except (FileExistsError, FileNotFoundError):
            return False
        return self.waiting() is not None

    def renew(self) -> None:
        for claim in self.folder.glob("claim-*"):
            claim.touch()

    def forget_from(self, turn: int) -> None:
        """Drops this turn and the later ones. Whoever answered them no longer has the conversation."""
        for file in self.folder.glob("*-*"):
            kind, number = file.stem.split("-")[:2]
            if kind == "claim" or (kind in ("turn", "reply", "usage") and int(number) >= turn):
                file.unlink(missing_ok=True)


def conversations(folder: Path) -> list[Conversation]:
    return [Conversation(each) for each in sorted(folder.glob("*-*")) if each.is_dir()]


def compact(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
