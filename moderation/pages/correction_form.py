"""The corrections that are typed: a finding's words, sheets and evidence."""

import hashlib
from typing import Any

from django import forms

from moderation.pages.widgets import RENDERER, FlatSelect
from pipeline.model.corrections import identity
from pipeline.model.finding import Evidence, Finding
from pipeline.model.report import SheetEntry

TEXTS = ("title", "description", "location")


class CorrectionForm(forms.Form):
    """A field goes with the value that it started from, so a page left open undoes nobody's correction."""

    default_renderer = RENDERER

    title = forms.CharField(required=False, show_hidden_initial=True, widget=forms.Textarea({"rows": 2}))
    description = forms.CharField(
        required=False, show_hidden_initial=True, widget=forms.Textarea({"rows": 6})
    )
    location = forms.CharField(required=False, show_hidden_initial=True)
    sheets = forms.CharField(
        label="Sheets, one a line",
        required=False,
        show_hidden_initial=True,
        widget=forms.Textarea({"rows": 2}),
    )

    def __init__(self, finding: Finding, pages: tuple[SheetEntry, ...], data: Any = None) -> None:
        shown = {name: getattr(finding, name) for name in TEXTS} | {"sheets": "\n".join(finding.sheets)}
        super().__init__(data, initial={name: text.replace("\0", "") for name, text in shown.items()})
        self.quotes = {_key(quote): quote for quote in finding.evidence}
        self.pages = {str(at): page for at, page in enumerate(pages)}
        self.fields["removed_quotes"] = forms.MultipleChoiceField(
            label="Remove quotes",
            required=False,
            widget=forms.CheckboxSelectMultiple,
            choices=[(key, _in_words(quote)) for key, quote in self.quotes.items()],
            error_messages={"invalid_choice": "One of those quotes has been removed since."},
        )
        named = [(at, page.name) for at, page in self.pages.items()]
        self.fields["quote_page"] = forms.ChoiceField(
            label="Add a quote from", required=False, widget=FlatSelect, choices=[("", "No sheet"), *named]
        )
        self.fields["quote_text"] = forms.CharField(label="What the sheet says", required=False)
        self.fields["quote_box"] = forms.CharField(
            label="Where it says it",
            required=False,
            help_text="Left, top, right and bottom, in points. Leave empty for the whole sheet.",
        )

    def clean_quote_box(self) -> list[float]:
        words = self.cleaned_data["quote_box"].replace(",", " ").split()
        if len(words) not in (0, 4):
            raise forms.ValidationError("Give four numbers, such as 72, 72, 144, 84.")
        return [forms.FloatField().clean(word) for word in words]

    def clean(self) -> None:
        given = self.cleaned_data
        if any(given.get(name) for name in ("quote_page", "quote_text", "quote_box")):
            for name in ("quote_page", "quote_text"):
                if given.get(name) == "":
                    self.add_error(name, "A new quote needs this.")
        for name in ("title", "description"):
            if given.get(name) == "" and self._was(name):
                self.add_error(name, f"A finding needs a {name}.")

    def corrections(self) -> dict[str, Any]:
        given = self.cleaned_data
        changed = [name for name in TEXTS if given[name].split() != self._was(name).split()]
        diffs: dict[str, Any] = {name: {"from": self._was(name), "to": given[name]} for name in changed}
        was, now = _lines(self._was("sheets")), _lines(given["sheets"])
        lists: dict[str, dict[str, list[Any]]] = {
            "sheets": {
                "added": [sheet for sheet in now if sheet not in was],
                "removed": [sheet for sheet in was if sheet not in now],
            },
            "evidence": {
                "added": [self._new_quote()] if given["quote_page"] else [],
                "removed": [self.quotes[key].model_dump(mode="json") for key in given["removed_quotes"]],
            },
        }
        return diffs | {name: diff for name, diff in lists.items() if any(diff.values())}

    def _was(self, name: str) -> str:
        return str(self.data.get(self[name].html_initial_name, ""))

    def _new_quote(self) -> dict[str, Any]:
        given = self.cleaned_data
        page = self.pages[given["quote_page"]]
        box = given["quote_box"] or [0, 0, page.width, page.height]
        return {"file": page.file, "page": page.page, "box": box, "source_text": given["quote_text"]}


def _key(quote: Evidence) -> str:
    """A position would name another quote once someone else has removed one."""
    return hashlib.sha256(ascii(identity(quote)).encode()).hexdigest()[:16]


def _in_words(quote: Evidence) -> str:
    return f"{quote.sheet_name}: {quote.source_text}"


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]
