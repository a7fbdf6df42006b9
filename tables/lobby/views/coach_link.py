"""Where "Coach" leads."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from tables.games.presenters.choice import default_game, latest_game
from tables.models import HouseRules, Player


class GameForm(forms.Form):
    game = forms.ModelChoiceField(HouseRules.objects.all(), to_field_name="slug")


@require_safe
def coach(request: HttpRequest) -> HttpResponse:
    """On a page about one game, the link names that game."""
    player = request.user if request.user.is_authenticated else None
    form = GameForm(request.GET)
    game = (
        (form.cleaned_data["game"] if form.is_valid() else None)
        or (latest_game(player) if player else None)
        or default_game(list(HouseRules.objects.offered()))
    )
    if not game:
        return redirect("home")
    return redirect(_most_useful_page(player, game), game.slug)


def _most_useful_page(player: Player | None, game: HouseRules) -> str:
    """The chart for a hand in play, statistics for rounds played, and training to begin with."""
    if player and player.bets.in_play().filter(game=game, match=None).exists():
        return "rules"
    if player and player.bets.finished().filter(game=game).exists():
        return "statistics"
    return "train"
