"""The `conflict-checker` command."""

from conflict_checker.cli.app import main

__all__ = ["main"]
