"""Small pieces of English that findings share."""

from collections.abc import Iterable


def listed(names: Iterable[str], most: int = 8) -> str:
    """`A, B and C`, each once, with a count in place of a long tail."""
    unique = list(dict.fromkeys(names))
    if len(unique) > most:
        unique = [*unique[: most - 1], f"{len(unique) - most + 1} more"]
    return " and ".join(filter(None, [", ".join(unique[:-1]), *unique[-1:]]))
