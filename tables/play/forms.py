from typing import Any

from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from tables import names
from tables.core.money import format_number, parse_money
from tables.engine import Move
from tables.models import Player
from tables.models.bets import CLIENT_SEED_LENGTH
from tables.models.tables import TURN_TIMES


class MoneyField(forms.Field):
    """Euros as people type them, cleaned to whole cents."""

    widget = forms.TextInput(attrs={"inputmode": "decimal", "autocomplete": "off"})

    def to_python(self, value: Any) -> int:
        return parse_money(str(value or ""))

    def prepare_value(self, value: Any) -> Any:
        return format_number(value, short=True, grouped=False) if isinstance(value, int) else value


class NameField(forms.CharField):
    default_validators = [names.validate_name]
    default_error_messages = {
        "required": _("Type a name to play."),
        "max_length": _("A name has at most %(limit_value)d characters; this has %(show_value)d."),
    }

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=names.MAX_LENGTH, **kwargs)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"autocomplete": "nickname"}  # No maxlength: it would cut a name without a word.

    def to_python(self, value: Any) -> str:
        return names.tidy_name(value or "")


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


class ClientSeedForm(forms.Form):
    client_seed = forms.CharField(required=False, strip=False)

    def clean_client_seed(self) -> str:
        seed: str = self.cleaned_data["client_seed"]
        # Line breaks separate the seats' seeds in the shuffle.
        if len(seed) > CLIENT_SEED_LENGTH or "".join(seed.splitlines()) != seed:
            raise ValidationError(_("A client seed is one line of at most 64 characters."))
        return seed


class BetForm(ClientSeedForm):
    round = forms.UUIDField()
    bet = MoneyField()

    field_order = ["round", "bet"]


class StepForm(forms.Form):
    round = forms.UUIDField()
    step = forms.IntegerField()


class MoveForm(StepForm):
    move = forms.TypedChoiceField(choices=[(move.value, move.value) for move in Move], coerce=Move)


class KeyForm(forms.Form):
    key = forms.UUIDField()


class CoachForm(forms.Form):
    coach = forms.ChoiceField(choices=Player.Coach)


class RemoveForm(forms.Form):
    seat = forms.IntegerField()


class TurnTimeForm(forms.Form):
    seconds = forms.TypedChoiceField(choices=[(time, time) for time in TURN_TIMES], coerce=int)
