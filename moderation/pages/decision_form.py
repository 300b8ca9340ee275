"""The form on an item's page."""

from typing import Any

from django import forms

from moderation.pages.correction_form import CorrectionForm
from moderation.pages.widgets import RENDERER, FlatSelect
from pipeline.model.finding import SEVERITIES, Finding
from pipeline.report.wording import CATEGORY_NAMES, REASON_CODES
from review.decisions.corrections import CORRECTABLE_CATEGORIES
from review.decisions.decide import DecisionInput
from review.items.models import Choice, ItemKind, ReviewItem
from review.reports.current import load_analysis


class DecisionForm(forms.Form):
    """One form with a button for each decision, so a comment goes with whichever is pressed."""

    default_renderer = RENDERER

    decision = forms.ChoiceField(choices=Choice.choices)
    comment = forms.CharField(required=False, widget=forms.Textarea({"rows": 1}))
    reason_code = forms.ChoiceField(
        label="Reason for rejecting",
        required=False,
        widget=FlatSelect,
        choices=[("", "Choose one"), *REASON_CODES.items()],
    )
    clarification_answer = forms.CharField(
        label="Answer",
        required=False,
        widget=forms.Textarea({"rows": 2}),
        help_text="Put your question in the comment. Without an answer, the item stays open.",
    )

    def __init__(self, item: ReviewItem, data: Any = None) -> None:
        super().__init__(data)
        self.item = item
        self.typed: CorrectionForm | None = None
        self.initial["clarification_answer"] = item.answer
        if item.answer:
            self.fields["clarification_answer"].help_text = "To take it back, clear it and press “Clarify”."
        finding = item.payload
        if isinstance(finding, Finding) and finding.category != "analysis_gap":
            severities: dict[str, str] = {severity: severity.capitalize() for severity in SEVERITIES}
            categories: dict[str, str] = {code: CATEGORY_NAMES[code] for code in CORRECTABLE_CATEGORIES}
            self.fields["severity_correction"] = _correction("Severity", severities, finding.severity)
            self.fields["category_correction"] = _correction("Category", categories, finding.category)
            self.typed = CorrectionForm(finding, load_analysis(item.job.analysis).report.sheet_index, data)

    def clean(self) -> None:
        given = self.cleaned_data
        if given.get("decision") != Choice.REJECT:
            given["reason_code"] = ""
        elif self.item.kind == ItemKind.MISSING_FINDING:
            # The reason codes are about findings, and here there is none.
            given["reason_code"] = "other"
        elif given.get("reason_code") == "":
            self.add_error("reason_code", "A rejection needs a reason.")
        if given.get("decision") != Choice.NEEDS_CLARIFICATION:
            # The answer that was saved before stands by itself.
            answer = given.pop("clarification_answer", "")
            if answer and answer.split() != self.item.answer.split():
                self.add_error("clarification_answer", "Press “Clarify” to save this answer, or clear it.")
        if self.typed and not self.typed.is_valid():
            self.add_error(None, "Nothing was saved. See what is wrong under “Correct the finding”.")

    def as_input(self) -> DecisionInput:
        corrections = self.typed.corrections() if self.typed else {}
        return DecisionInput(
            review_item_id=self.item.review_item_id, corrections=corrections, **self.cleaned_data
        )


def _correction(label: str, names: dict[str, str], current: str) -> forms.ChoiceField:
    # "Keep" sends nothing, so a page left open cannot undo a correction made since.
    choices = [("", f"Keep: {names[current]}"), *names.items()]
    return forms.ChoiceField(label=label, required=False, widget=FlatSelect, choices=choices)
