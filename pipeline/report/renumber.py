"""The next version of a report, in which some RFIs have other numbers and nothing else has changed."""

from collections.abc import Mapping

from pipeline.model.finding import Finding
from pipeline.model.report import Report
from pipeline.model.rfi import Amendment
from pipeline.report.publish import recounted


def renumbered(last: Report, numbers: Mapping[tuple[str, int], str]) -> Report:
    """`numbers` are by an entry's `issue_id` and `issued_in`. Entries that come to share one are joined."""
    rfis = tuple(
        rfi.model_copy(update={"rfi_id": numbers.get((rfi.issue_id, rfi.issued_in), rfi.rfi_id)})
        for rfi in last.rfis
    )

    def amendment(made: Amendment) -> Amendment:
        # A finding that was rejected and restored has two entries.
        then = [rfi for rfi in rfis if rfi.issue_id == made.issue_id and rfi.issued_in <= made.version]
        return made.model_copy(update={"rfi_id": then[-1].rfi_id}) if made.rfi_id and then else made

    earlier = {rfi.issue_id: rfi.rfi_id for rfi in rfis if rfi.carried}

    def finding(found: Finding) -> Finding:
        number = found.earlier_rfi and earlier.get(found.issue_id, found.earlier_rfi)
        return found.model_copy(update={"earlier_rfi": number})

    fields = {
        "version": last.version + 1,
        "rfis": rfis,
        "amendments": tuple(map(amendment, last.amendments)),
        "validated_issues": tuple(map(finding, last.validated_issues)),
    }
    return recounted(last.model_copy(update=fields))
