"""What two sheets say, and what a model can claim of them."""

LINES = {
    "A101": ["(5) 2x6 STUD PACK", "SLOPE SLAB TO DRAIN", "PAINT ALL STEEL"],
    "S201": ["(3) 2x6 STUD PACK", "SLAB IS LEVEL", "GALVANIZE ALL STEEL"],
}
_ALL = [line for lines in LINES.values() for line in lines]


def claim(title, category, *lines, severity="high", misread=None, **fields):
    """`lines` count from 1 through both sheets. `misread` gives other words for some of them."""
    quotes = [{"text": (misread or {}).get(n, _ALL[n - 1]), "lines": [f"L{n}"]} for n in lines]
    found = {"title": title, "category": category, "severity": severity, "confidence": 80, "quotes": quotes}
    return found | fields


STUDS = claim("The stud packs differ", "dimension_disagreement", 1, 4, severity="critical")
SLAB = claim("The slab is sloped and level", "elevation_disagreement", 2, 5)
FINISH = claim("Steel is painted and galvanized", "note_or_spec_contradiction", 3, 6, severity="low")
INVENTED = claim("The slab is absent", "missing_element", 2, 5, misread={2: "OMIT SLAB", 5: "NO SLAB HERE"})
