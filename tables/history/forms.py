from datetime import date, datetime, time, timedelta
from typing import Any, cast

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils import timezone
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _

from tables.models import Bet, HouseRules, Player
from tables.models.bets import BetQuerySet

# Near the ends of the calendar, a change of zone overflows.
EARLIEST, LATEST = date(1900, 1, 1), date(2999, 12, 31)
RESULTS = (Bet.Result.WON, Bet.Result.LOST, Bet.Result.PUSH)


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date", "min": str(EARLIEST), "max": str(LATEST)})

    def validate(self, value: date | None) -> None:
        if value and not EARLIEST <= value <= LATEST:
            raise ValidationError(
                _("Enter a year from %(first)d to %(last)d."),
                params={"first": EARLIEST.year, "last": LATEST.year},
            )


class FilterForm(forms.Form):
    """Which rounds the history and its exports show. Days are those of the player's zone."""

    game = forms.ModelChoiceField(
        HouseRules.objects.none(),
        label=_("Game"),
        required=False,
        to_field_name="slug",
        empty_label=_("All games"),
        error_messages={"invalid_choice": _("There is no such game.")},
    )
    result = forms.ChoiceField(
        label=_("Result"),
        required=False,
        choices=[("", _("All results")), *[(result.value, result.label) for result in RESULTS]],
        error_messages={"invalid_choice": _("There is no such result.")},
    )
    since = DayField(label=_("First day"), required=False)
    until = DayField(label=_("Last day"), required=False)

    def __init__(self, data: QueryDict, player: Player) -> None:
        super().__init__(data)
        games = HouseRules.objects.known_to(player.pk)
        cast("forms.ModelChoiceField[HouseRules]", self.fields["game"]).queryset = games

    def clean(self) -> dict[str, Any]:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and until < since:
            self.add_error("until", _("The last day is before the first."))
        return self.cleaned_data

    @property
    def query(self) -> str:
        """The filters in use, for links; empty if there are none."""
        return urlencode({name: self.data[name] for name in self.fields if self.data.get(name)})

    def bets_of(self, player: Player) -> BetQuerySet:
        bets, chosen = Bet.objects.finished().filter(player=player), self.cleaned_data
        if chosen["game"]:
            bets = bets.filter(game=chosen["game"])
        if chosen["result"]:
            bets = bets.filter(result=chosen["result"])
        if chosen["since"]:
            bets = bets.filter(round__finished_at__gte=_start_of(chosen["since"]))
        if chosen["until"]:
            bets = bets.filter(round__finished_at__lt=_start_of(chosen["until"] + timedelta(1)))
        return bets


def _start_of(day: date) -> datetime:
    return datetime.combine(day, time.min, timezone.get_current_timezone())
