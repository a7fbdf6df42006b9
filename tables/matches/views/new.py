"""Opening a match."""

from django import forms
from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from tables.core.money import in_chips
from tables.core.refusals import Code, Refused, explain
from tables.engine.rules import MAX_SEATS
from tables.games.forms import GameChoiceForm
from tables.matches.forms import ComputersForm
from tables.matches.services import lifecycle
from tables.models import Group, Match, Member
from tables.models.matches import CHIP, FEWEST_ROUNDS, MOST_CHIPS, MOST_IN_DUPLICATE, MOST_ROUNDS
from tables.web.access import PlayerRequest, player_required
from tables.web.fields import TitleField, WholeNumberField
from tables.web.resends import form_key

USUAL_ROUNDS = 20
FIELD_AT_FAULT = {
    Code.GAME_RETIRED: "game",
    Code.BAD_TABLE_SIZE: "game",
    Code.TOO_FEW_CHIPS: "chips",
}
TIMES_TO_PLAY = [
    (1, _("An hour")),
    (3, _("Three hours")),
    (24, _("A day")),
    (72, _("Three days")),
    (168, _("A week")),
]
NUMBER_ERRORS = ("required", "invalid", "min_value", "max_value")


class NewMatchForm(GameChoiceForm, ComputersForm):
    name = TitleField(label=_("Name of the match (optional)"), required=False)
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
        max_value=MOST_CHIPS,
        error_messages=dict.fromkeys(NUMBER_ERRORS, _("Type a whole number from 1 to 1,000,000.")),
    )
    hours = forms.TypedChoiceField(
        label=_("Time to play"),
        help_text=_("From the start. Then the match ends by itself."),
        choices=TIMES_TO_PLAY,
        coerce=int,
        initial=lifecycle.USUAL_HOURS,
        required=False,
    )
    bots = forms.BooleanField(
        label=_("Bots may join"),
        help_text=_(
            "Programs that players have written. They join with the match’s code, and earn no "
            "points for a season."
        ),
        required=False,
    )
    sit_out = forms.BooleanField(label=_("I only host, and do not play"), required=False)


def settings_for(group: Group) -> dict[str, object]:
    """The form's values for a group's next match: those of its last one, or what suits its size."""
    last = Match.objects.filter(group=group).last_played()
    if not last:
        crowd = group.is_class or group.members.present().count() > MAX_SEATS
        return {"mode": Match.Mode.DUPLICATE, "sit_out": group.is_class} if crowd else {}
    return {
        "game": last.game.slug,
        "mode": last.mode,
        "rounds": last.rounds,
        "chips": last.starting_balance // CHIP,
        "hours": last.hours,
        "computers": last.computers,
        "bots": last.bots,
        "sit_out": not last.entries.filter(player=last.host_id).exists(),
    }


def _group_to_host_for(request: PlayerRequest) -> Group | None:
    """The group that `?group=` names. Only its leaders find it."""
    if "group" not in request.GET:
        return None
    own = Member.objects.leaders().filter(player=request.user).select_related("group")
    return get_object_or_404(own.in_link(request.GET["group"])).group


@player_required
def new(request: PlayerRequest) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    group = _group_to_host_for(request)
    initial = settings_for(group) if group else {}
    wanted = request.GET.get("game") or str(initial.pop("game", "casino"))
    form = NewMatchForm(data, request.user, wanted)
    linked = {
        name: request.GET[name]
        for name in ("chips", "computers", "rounds", "name")
        if request.GET.get(name)
    }
    form.initial = initial | linked | dict(form.initial)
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
                bots=chosen["bots"] and settings.BOTS_ALLOWED,
                group_id=group.pk if group else None,
                name=chosen["name"],
                receipt_key=form_key(request),
            )
            return redirect(match)
        except Refused as refusal:
            with in_chips():
                form.add_error(FIELD_AT_FAULT.get(refusal.code), explain(refusal))
    context = {
        "form": form,
        "most": MOST_IN_DUPLICATE,
        "group": group,
        "bots_allowed": settings.BOTS_ALLOWED,
    }
    return render(request, "matches/new.html", context)
