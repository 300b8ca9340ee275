"""Addenda, bulletins and supplemental instructions: letters that change a set."""
