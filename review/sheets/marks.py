"""What is drawn over a sheet."""

from typing import Literal, NamedTuple

from pipeline.model.geometry import Box


class ViewerMark(NamedTuple):
    kind: Literal["callout", "finding", "unread", "hit", "cloud", "understood", "unchecked", "addendum"]
    box: Box
    label: str
    url: str = ""
