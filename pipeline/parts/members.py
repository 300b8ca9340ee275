"""Labels of structural members."""

from __future__ import annotations

from dataclasses import dataclass

from pipeline.page import Quote


@dataclass(frozen=True, slots=True)
class MemberLabel:
    quote: Quote
    view: int | None = None
