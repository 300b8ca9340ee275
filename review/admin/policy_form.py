"""The policy's form: its words, its limits, and the preview that saves nothing."""

from copy import copy
from typing import get_args

from django import forms

from pipeline.model.finding import LOW_CONFIDENCE_UNDER, SEVERITIES, Stage
from pipeline.policy.triage import WEIGHTS
from review.admin.parts import any_of
from review.decisions.corrections import CORRECTABLE_CATEGORIES
from review.gate.policy import Policy, current_policy

MOST_ITEMS = 1_000_000
_WEIGHTS = ", ".join(f"{weight}% for {severity}" for severity, weight in WEIGHTS.items())


def _number(label: str, hint: str = "", *, least: int = 0, most: int = 100) -> forms.IntegerField:
    return forms.IntegerField(label=label, help_text=hint, min_value=least, max_value=most)


def _switch(label: str, hint: str = "") -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=hint, required=False)


class PolicyForm(forms.ModelForm[Policy]):
    blocking_severities = any_of(SEVERITIES, "Blocking severities")
    blocking_stages = any_of(get_args(Stage), "Blocking stages")
    sensitive_categories = any_of(CORRECTABLE_CATEGORIES, "Blocking categories")
    block_low_confidence = _switch(f"Block on confidence under {LOW_CONFIDENCE_UNDER}")
    spare_lesser = _switch(
        "Spare lesser findings",
        "Only a blocking severity stops a finding of low severity, drafting clean-up, or a medium one whose "
        "quotes are confirmed, which stood up to the challenger, and whose confidence is not low.",
    )
    audit_sample = _number("Audit sample", "Further items of each job, offered for a spot check.")
    allow_classic = _switch("Allow classic mode", "It skips the gate.")

    confidence_threshold = _number("Confidence threshold", "Under this, priority 3. With 0, the rule is off.")
    grey_zone_from = _number("Grey zone from", f"Risk is a share of the confidence score: {_WEIGHTS}.")
    grey_zone_to = _number("Grey zone to", "A risk in the zone, in a sensitive category, has priority 4.")
    grey_zone_categories = any_of(
        CORRECTABLE_CATEGORIES,
        "Sensitive categories",
        "One that also blocks reaches triage only if it is spared, or if its job skips the gate.",
    )

    auto_tune = _switch("Auto-tune")
    busy_over = _number("Busy over", "Items pending. The sensitive-topic rule is dropped.", most=MOST_ITEMS)
    quiet_under = _number("Quiet under", "Items pending. The threshold is raised.", most=MOST_ITEMS)
    quiet_threshold = _number("Threshold when quiet", "A higher confidence threshold is never lowered.")

    lease_minutes = _number(
        "Lease (minutes)", "How long a claim lasts once its page is closed.", least=2, most=1440
    )
    flags_a_day = _number("Flags a day", "For each user.", least=1, most=1000)
    gold_threshold = _number(
        "Gold threshold",
        "After this many gold precedents, one moderator is enough. 0 for someone working alone.",
        most=MOST_ITEMS,
    )

    based_on = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def clean(self) -> None:
        for low, high in (("grey_zone_from", "grey_zone_to"), ("quiet_under", "busy_over")):
            if {low, high} <= self.cleaned_data.keys() and self.cleaned_data[low] > self.cleaned_data[high]:
                self.add_error(low, f"This must not be above “{self.fields[high].label}”.")
        latest = current_policy()
        if self.cleaned_data.get("based_on") not in (None, latest.pk):
            # The next save goes through, so that nothing typed is lost.
            self.data = copy(self.data)
            self.data["based_on"] = latest.pk  # type: ignore[index]
            self.add_error(None, f"{latest.created_by} saved {latest} meanwhile. Save again to replace it.")

    def is_valid(self) -> bool:
        """Django admin saves a valid form and shows any other again, which is what a preview needs."""
        return super().is_valid() and "_preview" not in self.data
