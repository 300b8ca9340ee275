"""Brings together what different sheets say about one level, ceiling or pair of grid lines."""
