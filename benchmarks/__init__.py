"""Measurements on real drawing sets. Not part of the installed product."""
