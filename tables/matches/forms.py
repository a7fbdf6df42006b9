"""The number of computer players, which is chosen on opening a match and on starting it."""

from django import forms
from django.utils.translation import gettext_lazy as _

from tables.models.matches import MOST_COMPUTERS
from tables.play.forms import ClientSeedForm


class ComputersForm(forms.Form):
    computers = forms.TypedChoiceField(
        label=_("Computer players"),
        help_text=_(
            "At one table they take the seats left empty. In duplicate, one sets the pace."
        ),
        choices=[(number, str(number)) for number in range(MOST_COMPUTERS + 1)],
        coerce=int,
        empty_value=None,
        required=False,
        error_messages={"invalid_choice": _("Choose from 0 to 6 computer players.")},
    )


class StartForm(ClientSeedForm, ComputersForm):
    pass
