"""The tools that tell what the checks found, and what they left unchecked."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Sequence
from typing import ClassVar, Literal, TypeVar

from pydantic import BaseModel, Field

from pipeline.agents.contents.names import called
from pipeline.agents.showing import Json, ModelInput
from pipeline.agents.tools.tool import Refusal, any_sheet_named
from pipeline.agents.untrusted import Words
from pipeline.model.finding import SEVERITIES, Evidence, Finding, QuoteVerdict, Severity
from pipeline.model.geometry import Box
from pipeline.model.page import PageRef
from pipeline.model.report import Report

Item = TypeVar("Item")
#: Findings, quotes or places in one result.
A_PAGE = 40
#: Named in a finding's row in the list.
MOST_SHEETS = 6


class ReportTool(BaseModel):
    """Like a `Tool`, and also given the report."""

    name: ClassVar[str]
    page: int = Field(1, ge=1)

    @abstractmethod
    def run(self, shown: ModelInput, report: Report) -> Json:
        """Raises Refusal."""

    def paged(self, items: Sequence[Item]) -> tuple[Sequence[Item], Json]:
        start = A_PAGE * (self.page - 1)
        if start and start >= len(items):
            raise Refusal(f"The last page is {max(len(items) - 1, 0) // A_PAGE + 1}.")
        more = {"next_page": self.page + 1} if len(items) > start + A_PAGE else {}
        return items[start : start + A_PAGE], {"total": len(items), **more}


class ListFindings(ReportTool):
    """The conflicts that the rules found, the costliest first. No person has reviewed them."""

    name = "findings"
    severity: Severity = Field("low", description="This or worse.")
    sheet: Words = Field("", description="Only those that quote this sheet.")
    check: Words = Field("", description="Only checks whose id starts so.")
    words: Words = Field("", description="Only those whose title, description or quotes have all of these.")

    def run(self, shown: ModelInput, report: Report) -> Json:
        ref = any_sheet_named(shown, self.sheet).ref if self.sheet else None
        found = [finding for finding in report.validated_issues if self._wants(finding, ref)]
        page, paging = self.paged(found)
        by_check = dict(Counter(finding.check for finding in found).most_common())
        return {**paging, "by_check": by_check, "findings": [_row(finding) for finding in page]}

    def _wants(self, finding: Finding, ref: PageRef | None) -> bool:
        quoted = (quote.source_text for quote in finding.evidence)
        text = " ".join((finding.title, finding.description, finding.location, *quoted)).casefold()
        return (
            SEVERITIES.index(finding.severity) <= SEVERITIES.index(self.severity)
            and finding.check.startswith(self.check)
            and (ref is None or any(quote.ref == ref for quote in finding.evidence))
            and all(word in text for word in self.words.casefold().split())
        )


class OneFinding(ReportTool):
    """One finding in full. Each quote has the sheet and box that `picture` and `read` take."""

    name = "finding"
    id: Words = Field(description="AGENT-0001")

    def run(self, shown: ModelInput, report: Report) -> Json:
        finding = next((f for f in report.validated_issues if f.issue_id == self.id.upper()), None)
        if finding is None:
            raise Refusal("No finding has that id. `findings` lists them.")
        verdicts = dict(enumerate(finding.verification.verdicts))
        page, paging = self.paged([(quote, verdicts.get(at)) for at, quote in enumerate(finding.evidence)])
        told = ("description", "question", "location", "category", "confidence", "exposure_reason")
        return {
            **_row(finding),
            **{name: value for name in told if (value := getattr(finding, name))},
            "quotes": [_quote(shown, quote, verdict) for quote, verdict in page],
            **paging,
        }


class NotChecked(ReportTool):
    """What the rules did not read or check. There, having no finding proves nothing."""

    name = "not_checked"
    what: Literal["checks", "places"] = Field(
        "checks",
        description="Checks that ran in part or not at all, or tables, tags and pictures left unused.",
    )
    sheet: Words = Field("", description="Lists the places on this sheet.")

    def run(self, shown: ModelInput, report: Report) -> Json:
        if self.sheet or self.what == "places":
            return self._places(shown, report)
        page, paging = self.paged([entry for entry in report.coverage if not entry.skipped_nothing])
        return {
            "notes": list(report.summary.notes),
            "checks": [{"check": e.check, "status": e.status, "why": e.reason} for e in page],
            **paging,
            "places_by_kind": dict(Counter(place.kind for place in report.unchecked_places)),
        }

    def _places(self, shown: ModelInput, report: Report) -> Json:
        ref = any_sheet_named(shown, self.sheet).ref if self.sheet else None
        page, paging = self.paged([place for place in report.unchecked_places if ref in (None, place.ref)])
        places = [
            {**_place(shown, each.ref, each.sheet_name, each.box), "what": each.what, "why": each.why}
            for each in page
        ]
        return {"places": places, **paging}


def _row(finding: Finding) -> Json:
    more = len(finding.sheets) - MOST_SHEETS
    return {
        "id": finding.issue_id,
        "severity": finding.severity,
        "exposure": finding.exposure,
        "check": finding.check,
        "title": finding.title,
        "sheets": [*finding.sheets[:MOST_SHEETS], *([f"and {more} more"] if more > 0 else [])],
    }


def _quote(shown: ModelInput, quote: Evidence, verdict: QuoteVerdict | None) -> Json:
    told = {
        "text": quote.source_text,
        "role": quote.role,
        "measured": quote.measured and quote.measured.words,
        "read_by": quote.read_by != "text" and quote.read_by,
        **(verdict.model_dump() if verdict else {}),
    }
    place = _place(shown, quote.ref, quote.sheet_name, quote.extent)
    return place | {name: value for name, value in told.items() if value}


def _place(shown: ModelInput, ref: PageRef, name: str, box: Box | None) -> Json:
    """A superseded page is in the report, and not among the sheets that the tools know."""
    sheet = called(shown.context.drawings).get(ref, name)
    return {"sheet": sheet, **({"box": [round(edge) for edge in box]} if box else {})}
