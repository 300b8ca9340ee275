"""How fast a large set is checked, beside a floor that only reads it."""
