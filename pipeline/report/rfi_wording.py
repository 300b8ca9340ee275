"""What an RFI says where no person and no model has worded it."""

from collections.abc import Sequence

from pipeline.checks.catalogue import BY_ID
from pipeline.model.finding import Finding
from pipeline.model.rfi import Rfi

DAYS_TO_ANSWER = 14
UNKNOWN_IMPACT = "To be determined"
DRAFT, UNCHECKED = "Draft, not yet sent.", "No reviewer has checked all of it."
MODELS_PROPOSAL = "The proposed answer is a model's."


def usual_proposal(finding: Finding) -> str:
    """Empty where its check has none. A sentence that fits every finding only repeats the question."""
    check = BY_ID.get(finding.check)
    return check.proposal if check else ""


def drafted_words(group: Sequence[Rfi], finding: Finding) -> dict[str, str]:
    """The fields of an RFI that a person can edit. `finding` is that of its first entry."""
    first = group[0]
    consultant = first.discipline or ""
    if first.kind == "cleanup":
        words = list_wording(consultant) | {"references": list_references("", group)}
    else:
        words = first.model_dump(include={"subject", "background", "question"})
        words["proposed_answer"] = first.proposed_answer or usual_proposal(finding)
        words["references"] = "\n".join(first.references)
    sections = dict.fromkeys(section for rfi in group for section in rfi.specification)
    return words | {"discipline": consultant, "specification": "\n".join(sections)}


def list_wording(consultant: str) -> dict[str, str]:
    return {
        "subject": f"Drafting clean-up: {consultant}",
        "background": "The items listed appear to be drafting slips, and are sent together for that reason.",
        "question": "Will you correct each listed item in the next issue, or say which stand as drawn?",
        "proposed_answer": "",
    }


def list_references(written: str, group: Sequence[Rfi]) -> str:
    """A list touches many sheets, so it names them without their titles."""
    cited = sorted(quote.sheet_name for rfi in group for quote in rfi.evidence)
    return "\n".join(dict.fromkeys([*written.splitlines(), *cited]))
