from django import forms
from django.utils.translation import gettext_lazy as _

from tables.models import Group
from tables.web.fields import TitleField


class RenameForm(forms.Form):
    name = TitleField(label=_("Name of the group"))


class NewGroupForm(RenameForm):
    kind = forms.ChoiceField(
        choices=Group.Kind,
        initial=Group.Kind.CLUB,
        widget=forms.RadioSelect,
        error_messages=dict.fromkeys(
            ("required", "invalid_choice"), _("Choose a club or a class.")
        ),
    )
