"""The hash behind fingerprints and ids."""

import hashlib


def digest(*parts: str) -> str:
    return hashlib.sha256("\x1f".join(parts).encode()).hexdigest()[:20]
