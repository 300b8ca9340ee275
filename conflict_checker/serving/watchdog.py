"""Kills the process groups named on standard input, as soon as that input closes.

The supervisor holds the other end of the pipe, which closes even when it is killed outright.
"""

import os
import signal
import sys
from contextlib import suppress

if __name__ == "__main__":
    for group in sys.stdin.read().split():
        # macOS answers "not permitted" for a group that has only zombies left.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(int(group), signal.SIGKILL)
