"""One spelling for words that a sheet and a model may print differently."""

_SPELLINGS = str.maketrans(
    {
        **dict(zip("’‘′´“”″–—−‐⁄×", "''''\"\"\"----/x", strict=True)),
        **dict(zip("¼½¾⅛⅜⅝⅞", (" 1/4", " 1/2", " 3/4", " 1/8", " 3/8", " 5/8", " 7/8"), strict=True)),
        "\xad": "-",
        "|": " ",
    }
)


def spelled(text: str) -> str:
    """In one case and with one kind of dash, quote mark and fraction."""
    return " ".join(text.translate(_SPELLINGS).replace("''", '"').casefold().split())
