"""Opening a match."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from tables.core.money import in_chips
from tables.core.refusals import Code, Refused, explain
from tables.games.forms import GameChoiceForm
from tables.matches.forms import ComputersForm
from tables.matches.services import lifecycle
from tables.models import Match
from tables.models.matches import CHIP, FEWEST_ROUNDS, MOST_IN_DUPLICATE, MOST_ROUNDS
from tables.web.access import PlayerRequest, player_required
from tables.web.fields import WholeNumberField
from tables.web.resends import form_key

USUAL_ROUNDS = 20
FIELD_AT_FAULT = {
    Code.GAME_RETIRED: "game",
    Code.BAD_TABLE_SIZE: "game",
    Code.TOO_FEW_CHIPS: "chips",
}
NUMBER_ERRORS = ("required", "invalid", "min_value", "max_value")


class NewMatchForm(GameChoiceForm, ComputersForm):
    mode = forms.ChoiceField(
        choices=Match.Mode,
        initial=Match.Mode.TABLE,
        widget=forms.RadioSelect,
        error_messages=dict.fromkeys(
            ("required", "invalid_choice"), _("Choose one of the two ways to play.")
        ),
    )
    rounds = WholeNumberField(
        label=_("Rounds"),
        help_text=_("5 to 50"),
        initial=USUAL_ROUNDS,
        min_value=FEWEST_ROUNDS,
        max_value=MOST_ROUNDS,
        error_messages=dict.fromkeys(NUMBER_ERRORS, _("Type a whole number from 5 to 50.")),
    )
    chips = WholeNumberField(
        label=_("Chips for each"),
        help_text=_("Nobody’s euros are touched."),
        initial=lifecycle.USUAL_CHIPS,
        required=False,
        min_value=1,
        max_value=lifecycle.MOST_CHIPS,
        error_messages=dict.fromkeys(NUMBER_ERRORS, _("Type a whole number from 1 to 1,000,000.")),
    )
    hours = forms.TypedChoiceField(
        label=_("Time to play"),
        help_text=_("From the start. Then the match ends by itself."),
        choices=[
            (1, _("An hour")),
            (3, _("Three hours")),
            (24, _("A day")),
            (72, _("Three days")),
            (168, _("A week")),
        ],
        coerce=int,
        initial=lifecycle.USUAL_HOURS,
        required=False,
    )
    sit_out = forms.BooleanField(label=_("I only host, and do not play"), required=False)


@player_required
def new(request: PlayerRequest) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    form = NewMatchForm(data, request.user, request.GET.get("game", "casino"))
    if form.is_valid():
        chosen = form.cleaned_data
        try:
            match = lifecycle.open_match(
                request.user,
                chosen["game"].pk,
                mode=chosen["mode"],
                rounds=chosen["rounds"],
                starting_balance=(chosen["chips"] or lifecycle.USUAL_CHIPS) * CHIP,
                hours=chosen["hours"] or lifecycle.USUAL_HOURS,
                host_plays=not chosen["sit_out"],
                computers=chosen["computers"] or 0,
                receipt_key=form_key(request),
            )
            return redirect(match)
        except Refused as refusal:
            with in_chips():
                form.add_error(FIELD_AT_FAULT.get(refusal.code), explain(refusal))
    return render(request, "matches/new.html", {"form": form, "most": MOST_IN_DUPLICATE})
