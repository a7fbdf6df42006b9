"""The one form that makes a visitor a player."""

from typing import Any

from django import forms
from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from tables.core import sign_ups
from tables.core.refusals import Code, Refused, explain
from tables.names import name_key

from .access import log_in
from .fields import NameField
from .resends import browser_key

FIELD_AT_FAULT = {
    Code.NAME_TAKEN: "name",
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

    def focus_on_error(self) -> None:
        """A visitor who chose a game before typing a name can type it at once."""
        for name, field in self.fields.items():
            if name in self.errors:
                field.widget.attrs["autofocus"] = True
                break


def sign_up(request: HttpRequest) -> NameForm:
    """Handle the name form. If it was sent and is good, the visitor is now logged in."""
    if request.method != "POST" or request.user.is_authenticated:
        return NameForm()
    form = NameForm(request.POST)
    if form.is_valid():
        address = request.META.get("REMOTE_ADDR", "")
        # By the name, not the form: after a lost answer, people also reload and type it again.
        key = browser_key(request, "sign-up", name_key(form.cleaned_data["name"]))
        try:
            log_in(request, sign_ups.admit(address=address, receipt_key=key, **form.cleaned_data))
        except Refused as refusal:
            form.add_error(FIELD_AT_FAULT.get(refusal.code), explain(refusal))
    return form
