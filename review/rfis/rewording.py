"""Working later decisions into the drafts that were never sent, which then need no note of them."""

from collections.abc import Mapping, Sequence

from django.db.models import prefetch_related_objects

from pipeline.model.corrections import storable
from pipeline.model.finding import Finding
from pipeline.model.report import Report
from pipeline.model.rfi import Rfi
from pipeline.report.redaction import CLARIFIED, uncommented
from pipeline.report.rfi_wording import list_references, usual_proposal
from pipeline.report.rfis import draft_rfi
from review.jobs.models import Job, JobEvent
from review.reports.models import StoredRfi
from review.rfis.items import RfiItem
from review.rfis.models import LoggedRfi
from review.rfis.post_models import Delivery, Transmittal
from review.rfis.sending import stop_waiting
from review.rfis.wording import LINES, OWN_WORDS, carried, joined_words


def reword_drafts(job: Job, last: Report, report: Report) -> None:
    """Call in the transaction that stores `report`, before its withdrawals are stored."""
    made = [each for each in report.amendments if each.version == report.version and each.issue_id]
    decided = job.rfis.filter(finding__issue_id__in=[each.issue_id for each in made], withdrawn_in=None)
    if not (keys := dict(decided.values_list("pk", "logged"))):
        return
    rows = list(LoggedRfi.objects.filter(pk__in=keys.values()).select_for_update(no_key=True))
    changed = [each.issue_id for each in made if each.rfi_status in ("revised", "withdrawn")]
    outdated = decided.filter(finding__issue_id__in=changed).values("logged")
    for waiting in Transmittal.objects.filter(rfi__in=outdated, state=Delivery.WAITING):
        stop_waiting(waiting.rfi, "One of its findings changed while it waited. Read it, and send it again.")
    prefetch_related_objects(rows, "entries", "transmittals")
    for row in rows:
        if not row.may_be_out:
            _reword(row, keys, last, report)


def _reword(row: LoggedRfi, keys: Mapping[int, int], last: Report, report: Report) -> None:
    before, standing, reworded = _head(row, row.asked), list(row.asked), False
    was, now = ({f.issue_id: f for f in each.validated_issues} for each in (last, report))
    words, kept = {name: getattr(row, name) for name in OWN_WORDS}, list[str]()
    for item in row.asked:
        for entry in (entry for entry in item.entries if entry.pk in keys):
            issue_id = entry.rfi.issue_id
            if issue_id in was and issue_id in now:
                entry.reworded_in = report.version
                entry.save(update_fields=["reworded_in"])
                old, new = _redraft(item.first, entry, was[issue_id], now[issue_id], report)
                own = item.first.apart or (words if row.kind != "cleanup" else old.copy())
                changed = carried(own, old, new)
                own.update(changed)
                kept += [n for n in old if old[n] != new[n] and n not in changed and own[n] != new[n]]
                reworded |= old != new
                item.first.save(update_fields=["document", "apart"])
            elif entry is item.entries[-1]:
                standing.remove(item)
    if standing:
        words |= carried(words, before, _head(row, standing))
    changed = {name: storable(text) for name, text in words.items() if text != getattr(row, name)}
    if changed or reworded:
        LoggedRfi.objects.filter(pk=row.pk).update(**changed, version=row.version + 1)
        changes = {name: {"from": getattr(row, name), "to": text} for name, text in changed.items()}
        detail = {"rfi": row.pk, "changes": changes, "note": _note(kept)}
        JobEvent.objects.create(job_id=row.job_id, kind="rfi_reworded", detail=detail)


def _note(kept: Sequence[str]) -> str:
    names = ", ".join(dict.fromkeys(name.replace("_", " ") for name in kept))
    return "a reviewer's decision" + (
        f". Left as a person wrote it, so read it again: {names}" if kept else ""
    )


def _head(row: LoggedRfi, items: Sequence[RfiItem]) -> dict[str, str]:
    """What an RFI of several findings takes from them all."""
    if row.kind == "cleanup":
        return {"references": list_references("", [item.issued for item in items])}
    return joined_words(items) if row.is_joined and items else {}


def _redraft(
    first: StoredRfi, decided: StoredRfi, was: Finding, now: Finding, report: Report
) -> tuple[dict[str, str], dict[str, str]]:
    """Puts the correction into `first`, unsaved, and gives its words before and after."""
    issued = first.rfi
    old, new = (draft_rfi(0, uncommented(finding), report.sheet_index) for finding in (was, now))
    before = _words(issued, was)
    after = before | carried(before, _words(old, was), _words(new, now))
    fields: dict[str, object] = {"proposed_answer": issued.proposed_answer}
    if issued.model and (old.subject, old.background, old.evidence) != (
        new.subject,
        new.background,
        new.evidence,
    ):
        # A model's sentences may repeat what was wrong, so the plain draft takes their place.
        after, fields = _words(new, now), {"model": None, "proposed_answer": None}
        # An earlier release's clarification stays, since it is by this that it is kept from readers.
        after["background"] += "".join(issued.background.partition(f"\n\n{CLARIFIED}")[1:])
    # Another job's quotes are of other files.
    if decided.job_id == first.job_id:
        stay = [quote for quote in issued.evidence if quote in new.evidence or quote not in old.evidence]
        fields["evidence"] = (*stay, *(q for q in new.evidence if q not in old.evidence and q not in stay))
    fields |= {name: after[name] for name in ("subject", "background", "question")}
    first.rfi = issued.model_copy(update=fields | {name: tuple(after[name].splitlines()) for name in LINES})
    first.document = first.rfi.model_dump_json()
    return before, after


def _words(rfi: Rfi, finding: Finding) -> dict[str, str]:
    return {
        **rfi.model_dump(include={"subject", "background", "question"}),
        "proposed_answer": rfi.proposed_answer or usual_proposal(finding),
        "references": "\n".join(rfi.references),
        "specification": "\n".join(rfi.specification),
    }
