"""Finding a match or a group by the code that someone reads out."""

import re
from uuid import UUID

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext, gettext_lazy

from tables.core import codes
from tables.core.refusals import Code, Refused, explain
from tables.models import Group, Match
from tables.models.codes import GROUP_CODE_LENGTH, MATCH_CODE_LENGTH
from tables.web.access import Request
from tables.web.fields import CodeField, letters_of

MATCH_LINK = re.compile(r"/MATCHES/([0-9A-F]{8}(?:-[0-9A-F]{4}){3}-[0-9A-F]{12})")
GROUP_LINK = re.compile(r"/GROUPS/([0-9]{1,17})-([0-9A-F]{20})")


class CodeForm(forms.Form):
    code = CodeField(
        label=gettext_lazy("Code of a match or a group"),
        error_messages={
            "required": gettext_lazy("Type the code that the host shows or reads out.")
        },
    )

    def clean_code(self) -> str | Match | Group:
        """The bare letters, or what a pasted link leads to."""
        typed = self.cleaned_data["code"]
        found: Match | Group | None
        if link := MATCH_LINK.search(typed):
            found = Match.objects.filter(pk=UUID(link[1])).first()
        elif link := GROUP_LINK.search(typed):
            found = Group.objects.filter(pk=int(link[1]), key=link[2].lower()).first()
        else:
            advice = gettext(
                "A match’s code has six letters, and a group’s eight. A link works here too. "
                "A longer code is for logging in."
            )
            return letters_of(typed, [MATCH_CODE_LENGTH, GROUP_CODE_LENGTH], advice)
        if not found:
            raise forms.ValidationError(
                gettext("That link leads to no match or group on this site.")
            )
        return found

    def find(self, address: str) -> Match | Group:
        """What a valid form leads to. Raises `Refused`, and counts a wrong guess."""
        code: str | Match | Group = self.cleaned_data["code"]
        if not isinstance(code, str):
            return code
        if len(code) == GROUP_CODE_LENGTH:
            return codes.find(Group.objects.filter(code=code), code, address, Code.WRONG_GROUP_CODE)
        matches = Match.objects.open().filter(code=code)
        return codes.find(matches, code, address, Code.WRONG_MATCH_CODE)


def join(request: Request) -> HttpResponse:
    form = CodeForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            return redirect(form.find(request.META.get("REMOTE_ADDR", "")))
        except Refused as refusal:
            form.add_error("code", explain(refusal))
    return render(request, "matches/join.html", {"form": form})
