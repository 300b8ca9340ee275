"""`python -m conflict_checker` is the `conflict-checker` command."""

import sys

from conflict_checker.cli import main

sys.exit(main())
