"""Quick rendering for the decision's form, which is drawn anew for every finding."""

from html import escape
from typing import Any

from django import forms
from django.forms.renderers import Jinja2
from django.forms.utils import flatatt
from django.utils.html import format_html
from django.utils.safestring import SafeString

#: Django's own widgets, in a third of the time.
RENDERER = Jinja2()


class FlatSelect(forms.Select):
    """Django renders two templates for each option, and a set can have a thousand sheets."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        chosen, choices = self.format_value(value), list[Any](self.choices)
        options = "".join(
            f'<option value="{escape(key)}"{" selected" * (key in (chosen or [""]))}>{escape(label)}</option>'
            for key, label in choices
        )
        own = flatatt(self.build_attrs(self.attrs, attrs))
        return format_html('<select name="{}"{}>{}</select>', name, own, SafeString(options))
