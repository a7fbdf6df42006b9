from django import forms
from django.core.exceptions import ValidationError

from tables.core.refusals import Refused, check_client_seed, explain
from tables.engine import Move
from tables.models import Player
from tables.models.tables import TURN_TIMES
from tables.web.fields import MoneyField


class ClientSeedForm(forms.Form):
    client_seed = forms.CharField(required=False, strip=False)

    def clean_client_seed(self) -> str:
        seed: str = self.cleaned_data["client_seed"]
        try:
            check_client_seed(seed)
        except Refused as refusal:
            raise ValidationError(explain(refusal)) from None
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


class ComputersForm(forms.Form):
    computers = forms.IntegerField()


class TurnTimeForm(forms.Form):
    seconds = forms.TypedChoiceField(choices=[(time, time) for time in TURN_TIMES], coerce=int)
