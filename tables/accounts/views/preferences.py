"""The pace, the sound and the keys: what the scripts read from the page's <body>."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.functional import SimpleLazyObject
from django.views.decorators.http import require_POST

from tables.accounts.services import players
from tables.models import Player
from tables.web.access import PlayerRequest, next_url, player_required


@dataclass(frozen=True)
class Preferences:
    pace: str
    sound: bool
    use_keys: bool

    paces = Player.Pace.choices


class PreferencesForm(forms.Form):
    pace = forms.ChoiceField(choices=Player.Pace)
    sound = forms.BooleanField(required=False)
    use_keys = forms.BooleanField(required=False)


def context_processor(request: HttpRequest) -> dict[str, Any]:
    return {"preferences": SimpleLazyObject(lambda: _preferences(request))}


def _preferences(request: HttpRequest) -> Preferences:
    # A browser may still have this switch in a cookie, which counts until the player chooses.
    keys_by_cookie = request.COOKIES.get("keys") != "off"
    player = getattr(request, "user", None)  # An error page may come before the login is read.
    if not isinstance(player, Player):
        # A visitor has no switch, so gets no sound.
        return Preferences(Player.Pace.RELAXED, sound=False, use_keys=keys_by_cookie)
    use_keys = keys_by_cookie if player.use_keys is None else player.use_keys
    return Preferences(player.pace, player.sound, use_keys)


@require_POST
@player_required
def save(request: PlayerRequest) -> HttpResponse:
    form = PreferencesForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    players.set_preferences(request.user, **form.cleaned_data)
    if request.htmx:
        return HttpResponse(status=204)
    return redirect(next_url(request) or "home")
