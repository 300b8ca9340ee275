"""The forms of a project's directory, which are sent as one."""

from typing import Any

from django import forms

from review.rfis.contacts import MOST_CONTACTS
from review.rfis.models import LINE


def _line(label: str, max_length: int = 200, **options: Any) -> forms.CharField:
    return forms.CharField(label=label, max_length=max_length, required=False, **options)


def _discipline(label: str, max_length: int, **options: Any) -> forms.CharField:
    return _line(label, max_length, widget=forms.TextInput({"list": "disciplines"}), **options)


class ReachForm(forms.Form):
    email = forms.EmailField(max_length=254, required=False)
    phone = _line("Phone", 50)
    address = _line("Address", LINE, widget=forms.Textarea({"rows": 2}))


class SenderForm(ReachForm):
    number = _line("Project number", 50)
    firm = _line("Your firm")
    contact = _line("Your contact")
    logo = forms.FileField(
        required=False,
        help_text="PNG or JPEG, up to 2 MB.",
        widget=forms.FileInput({"accept": ".png,.jpg,.jpeg"}),
    )
    no_logo = forms.BooleanField(label="Remove the logo", required=False)
    #: Of the directory as the page showed it.
    seen = forms.CharField(widget=forms.HiddenInput, required=False)


class ContactForm(ReachForm):
    discipline = _discipline("Discipline", 100)
    firm = _line("Firm")
    name = _line("Name")
    remove = forms.BooleanField(required=False)


class OfferForm(forms.Form):
    """One firm that the drawings name."""

    add = forms.BooleanField(required=False)
    disciplines = _discipline("Answers for", 100)
    firm = _line("Firm")


Contacts = forms.formset_factory(ContactForm, extra=1, max_num=MOST_CONTACTS, absolute_max=2 * MOST_CONTACTS)
