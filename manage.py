#!/usr/bin/env python
"""Django's commands, in a checkout. An installed copy has `conflict-checker manage`."""

import os
import sys

from django.core.management import execute_from_command_line

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "conflict_checker.settings")
    execute_from_command_line(sys.argv)
