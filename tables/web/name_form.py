"""The one form that makes a visitor a player."""

from typing import Any

from django import forms
from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from tables.core import sign_ups
from tables.core.refusals import Code, Refused, explain
from tables.models import Group, Match
from tables.names import name_key

from .access import log_in
from .fields import NameField
from .resends import browser_key

FIELD_AT_FAULT = {
    Code.NAME_TAKEN: "name",
    Code.NAME_TAKEN_ASK_FOR_CODE: "name",
    Code.NAME_TAKEN_NO_PASSWORD: "name",
    Code.NAME_IN_USE: "name",
    Code.NAME_LOOKS_TAKEN: "name",
    Code.NAME_RESERVED: "name",
    Code.WRONG_INVITATION_CODE: "code",
}


class NameForm(forms.Form):
    name = NameField(label=_("Your name"))
    code = forms.CharField(
        label=_("Invitation code"),
        error_messages={"required": _("Type the invitation code that you were given.")},
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}
        ),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.is_open = settings.SIGN_UP_OPEN
        if not settings.INVITATION_CODE:
            del self.fields["code"]

    @property
    def needs_login_code(self) -> bool:
        codes = (Code.NAME_TAKEN_ASK_FOR_CODE, Code.NAME_TAKEN_NO_PASSWORD)
        return any(self.has_error("name", code) for code in codes)

    def focus_on_error(self) -> None:
        """A visitor who chose a game before typing a name can type it at once."""
        for name, field in self.fields.items():
            if name in self.errors:
                field.widget.attrs["autofocus"] = True
                break


def sign_up(request: HttpRequest, **made_in: Group | Match) -> NameForm:
    """Handle the name form. If it was sent and is good, the visitor is now logged in."""
    if request.method != "POST" or request.user.is_authenticated:
        return NameForm()
    form = NameForm(request.POST)
    if form.is_valid():
        name, code = form.cleaned_data["name"], form.cleaned_data.get("code", "")
        address = request.META.get("REMOTE_ADDR", "")
        # By the name, not the form: after a lost answer, people also reload and type it again.
        key = browser_key(request, "sign-up", name_key(name))
        try:
            player = sign_ups.admit(name, address, code, receipt_key=key, **made_in)
            log_in(request, player)
        except Refused as refusal:
            error = forms.ValidationError(explain(refusal), refusal.code)
            form.add_error(FIELD_AT_FAULT.get(refusal.code), error)
    return form
