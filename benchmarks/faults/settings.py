"""The settings of the run's processes: the product's, with its syncs watched and a page that crashes."""

import os
from pathlib import Path

from benchmarks.faults.disk import JOURNAL, watching
from pipeline.run.waves import read

# First, since the settings themselves store the secret key.
os.fsync = watching(os.fsync, Path(os.environ[JOURNAL]))  # type: ignore[assignment]
read.READER = "tests.faults:obedient_read"

from conflict_checker.settings import *  # noqa: E402, F403
