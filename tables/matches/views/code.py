"""Finding a match by the code that its host reads out."""

import re
import unicodedata
from uuid import UUID

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from tables.core.refusals import Refused, explain
from tables.matches.services import codes
from tables.models import Match
from tables.models.matches import CODE_LENGTH, CODE_LETTERS
from tables.web.access import Request

LINK = re.compile(r"/MATCHES/([0-9A-F]{8}(?:-[0-9A-F]{4}){3}-[0-9A-F]{12})")


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Match code"),
        max_length=500,
        error_messages={"required": _("Type the code that the host shows or reads out.")},
        widget=forms.TextInput(
            {
                "autofocus": True,
                "autocomplete": "off",
                "autocapitalize": "characters",
                "spellcheck": "false",
            }
        ),
    )

    def clean_code(self) -> str | Match:
        """The bare letters, or the match of a pasted link."""
        typed = unicodedata.normalize("NFKC", self.cleaned_data["code"]).upper()
        if link := LINK.search(typed):
            if match := Match.objects.filter(pk=UUID(link[1])).first():
                return match
            raise forms.ValidationError(_("That link leads to no match on this site."))
        code = "".join(char for char in typed if unicodedata.category(char)[0] in "LN")
        code = code.replace("ー", "")  # A Japanese keyboard's dash counts as a letter.
        if len(code) != CODE_LENGTH:
            raise forms.ValidationError(_("A code has six letters. A match’s link works here too."))
        for char in code:
            if char not in CODE_LETTERS:
                raise forms.ValidationError(
                    _("No code has “%(char)s” in it. Look at it again."), params={"char": char}
                )
        return code


def join(request: Request) -> HttpResponse:
    form = CodeForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        code, address = form.cleaned_data["code"], request.META.get("REMOTE_ADDR", "")
        try:
            return redirect(code if isinstance(code, Match) else codes.find(code, address))
        except Refused as refusal:
            form.add_error("code", explain(refusal))
    return render(request, "matches/join.html", {"form": form})
