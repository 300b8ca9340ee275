"""The forms of an RFI and of a project's series. Each saves only the fields that its user changed."""

from typing import Any

from django import forms

from review.accounts.models import User
from review.errors import Invalid
from review.projects.models import Project
from review.rfis.editing import EDITABLE
from review.rfis.models import LINE, PARAGRAPH, LoggedRfi, RfiSeries, Stage
from review.rfis.series import MAX_DAYS, MAX_NUMBER, set_series


def _line(label: str, max_length: int = LINE, required: bool = False, **options: Any) -> forms.CharField:
    return forms.CharField(
        label=label, max_length=max_length, required=required, show_hidden_initial=True, **options
    )


def _paragraph(label: str, rows: int, **options: Any) -> forms.CharField:
    return _line(label, max_length=PARAGRAPH, widget=forms.Textarea({"rows": rows}), **options)


class ChangesForm(forms.Form):
    @property
    def edited(self) -> bool:
        """False also where the page had no such form."""
        sent = (name for name in self.changed_data if name in self.data)
        return any(self.fields[name].show_hidden_initial for name in sent)

    @property
    def changes(self) -> dict[str, Any]:
        return {n: self.cleaned_data[n] for n in self.changed_data if self.fields[n].show_hidden_initial}


class RfiForm(ChangesForm):
    version = forms.IntegerField(widget=forms.HiddenInput)
    subject = _line("Subject", required=True)
    question = _paragraph("Question", 2, required=True)
    proposed_answer = _paragraph("Proposed answer", 2)
    background = _paragraph("Background", 4)
    references = _paragraph("References", 3, help_text="One a line.")
    specification = _paragraph("Specification sections", 2, help_text="One a line.")
    discipline = _line("Discipline")
    due_on = forms.DateField(
        label="Answer due", widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"), show_hidden_initial=True
    )
    cost_impact = _line("Cost impact")
    schedule_impact = _line("Schedule impact")
    reason = forms.CharField(
        label="Reason for the revision",
        max_length=LINE,
        required=False,
        help_text="It has been sent, so a change makes a numbered revision with this printed on it.",
    )

    @classmethod
    def of(cls, rfi: LoggedRfi) -> "RfiForm":
        stored = {name: getattr(rfi, name) for name in (*EDITABLE, "version")}
        return cls(initial=stored | {"background": rfi.shown_background})

    def over(self, rfi: LoggedRfi) -> "RfiForm":
        """What was typed, laid over the RFI as it now is, so that saving again undoes nobody's work."""
        now = {name: str(value) for name, value in RfiForm.of(rfi).initial.items()}
        initial = {self.add_initial_prefix(name): value for name, value in now.items()}
        return RfiForm(now | initial | self.changes | {"reason": self.cleaned_data["reason"]})


class StatusForm(forms.Form):
    version = forms.IntegerField()
    status = forms.ChoiceField(choices=Stage.choices, required=False)
    answer = forms.CharField(max_length=PARAGRAPH, required=False)


class FirstSeriesForm(ChangesForm):
    firm = _line("Your firm", max_length=200)
    # Django moves a field off the class, so this does not hide a form's own `prefix`.
    prefix = _line("Prefix", max_length=20, strip=False)  # type: ignore[assignment]
    next_number = forms.IntegerField(
        label="First number", min_value=1, max_value=MAX_NUMBER, show_hidden_initial=True
    )

    @classmethod
    def of(cls, series: RfiSeries) -> "FirstSeriesForm":
        return cls(initial={name: getattr(series, name) for name in cls.base_fields})

    def saved(self, project: Project, user: User) -> bool:
        """False where it is refused, and its errors then say why."""
        if self.is_valid():
            try:
                set_series(project=project, user=user, **self.changes)
            except Invalid as refusal:
                self.add_error(None, str(refusal))
        return not self.errors


class SeriesForm(FirstSeriesForm):
    next_number = forms.IntegerField(min_value=1, max_value=MAX_NUMBER, show_hidden_initial=True)
    days_to_answer = forms.IntegerField(min_value=1, max_value=MAX_DAYS, show_hidden_initial=True)
