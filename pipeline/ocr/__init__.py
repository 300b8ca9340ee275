"""Reads what a page shows but does not hold as text. For use inside helper processes only."""
