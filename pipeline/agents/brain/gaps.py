"""What the models did not get to: one finding for each cause, and one coverage entry for each stage."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from pipeline.agents.agent import Asked
from pipeline.checks.gaps import gap
from pipeline.model.finding import Finding
from pipeline.model.model_settings import ModelStage
from pipeline.model.phrases import counted, listed
from pipeline.model.report import NOTHING_TO_EXAMINE, CheckCoverage

AGENTS = "agent"
#: What happened, and what to do about it.
CAUSES = {
    "budget": ("the budget was spent", "Raise LLM_BUDGET_USD and repeat the check."),
    "cancelled": ("the job was cancelled", "Submit the set again."),
    "forbidden": ("the project forbids models", "Check by eye."),
    "no_credit": ("the provider's account has no credit", "Add credit and repeat the check."),
    "wrong_key": ("the provider refused the key", "Correct LLM_API_KEY and repeat the check."),
    "no_model": ("the provider has no such model", "Run `conflict-checker doctor`."),
    "no_provider": (
        "no provider of the model meets the privacy settings",
        "Choose another model, or set LLM_ZERO_RETENTION=false to let a provider keep drawings for a time.",
    ),
    "rate_limited": (
        "the provider's rate limit did not lift",
        "Lower the stage's concurrency, or repeat later.",
    ),
    "unreachable": ("the provider did not answer", "Repeat the check later."),
    "refused": ("the request was refused", "Check by eye, or try another model."),
    "truncated": ("the answer was cut short", "Raise the stage's token limit and repeat the check."),
    "cut_prompt": (
        "the server read only part of the prompt",
        "Raise its context length (in Ollama, OLLAMA_CONTEXT_LENGTH) and repeat the check.",
    ),
    "bad_answer": ("the answer could not be understood", "Check by eye, or try another model."),
    "part_answer": ("only part of the answer could be used", "Check by eye, or try another model."),
    "no_answer": (
        "the model went on calling tools and gave no answer",
        "Check by eye, or try another model.",
    ),
    "no_picture": ("the sheet could not be drawn for it", "Check by eye, or export the sheet again."),
    "invented": ("the answer had a figure or quote that its finding lacks", "Check by eye."),
    "failed": ("the step stopped with an error", "Check by eye, or repeat the check."),
}
UNITS: dict[ModelStage, str] = {
    "verify": "findings",
    "brain": "groups",
    "challenge": "findings",
    "rfi": "RFIs",
}


def model_gaps(asked: Iterable[Asked[Any]]) -> list[Finding]:
    return [_gap(cause, missed) for cause, missed in _by_cause(asked).items()]


def stage_coverage(stage: ModelStage, asked: Sequence[Asked[Any]]) -> CheckCoverage:
    done = sum(result.failure is None or result.value is not None for result in asked)
    reasons = [
        f"{len(missed)} of {len(asked)} left out: {_explained(cause)[0]}."
        for cause, missed in _by_cause(asked).items()
    ]
    return CheckCoverage(
        check=f"{AGENTS}.{stage}",
        status="not_run" if not done else "partial" if reasons else "ran",
        examined=done,
        unit=UNITS.get(stage, "scopes"),
        reason=(" ".join(reasons) or None)
        if asked
        else f"{NOTHING_TO_EXAMINE}: nothing was put to the model.",
        searched=not asked,
    )


def verifier_coverage(findings: Iterable[Finding], failures: Sequence[Asked[Any]]) -> CheckCoverage:
    """The look-up is free, so this counts the models' findings and not the calls."""
    statuses = [finding.verification.status for finding in findings if finding.model]
    reasons = [
        f"{counted(len(missed), 'vision check')} left out: {_explained(cause)[0]}."
        for cause, missed in _by_cause(failures).items()
    ]
    if unverified := statuses.count("unverified"):
        reasons.append(f"{counted(unverified, 'finding')} could not be verified.")
    examined = len(statuses) - unverified
    return CheckCoverage(
        check=f"{AGENTS}.verify",
        status="not_run" if not examined else "partial" if reasons else "ran",
        examined=examined,
        unit=UNITS["verify"],
        reason=" ".join(reasons) or (None if examined else f"{NOTHING_TO_EXAMINE}: no model gave a finding."),
        searched=not statuses,
    )


def stage_not_run(stage: ModelStage, reason: str) -> CheckCoverage:
    return stage_coverage(stage, []).model_copy(update={"reason": reason, "searched": False})


def _by_cause(asked: Iterable[Asked[Any]]) -> dict[str, list[Asked[Any]]]:
    missed = defaultdict(list)
    for result in asked:
        if result.failure:
            missed[result.failure].append(result)
    return dict(sorted(missed.items()))


def _explained(cause: str) -> tuple[str, str]:
    return CAUSES.get(cause, CAUSES["failed"])


def _gap(cause: str, missed: Sequence[Asked[Any]]) -> Finding:
    what, remedy = _explained(cause)
    titles = list(dict.fromkeys(result.title for result in missed))
    return gap(
        AGENTS,
        cause,
        title=f"{counted(len(missed), 'model check')} not made: {what}",
        description=f"Left unchecked: {listed(titles, separator='; ')}. The rules' findings stand. {remedy}",
        sheets=[name for result in missed for name in result.sheets],
    )
