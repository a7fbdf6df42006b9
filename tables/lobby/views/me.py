"""The place called Me: a player's balance, skill and knowledge, and the ways to their records."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from tables.games.presenters.choice import main_games, usual_game
from tables.history.presenters.balance_chart import balance_chart
from tables.history.presenters.skill import skill_of
from tables.matches.presenters.summary import match_row
from tables.matches.services.lifecycle import settle_some
from tables.models import HouseRules, Match, Player
from tables.trainer.progress.presenters import what_i_know
from tables.web.name_form import sign_up

MATCHES_LISTED = 3


def page(request: HttpRequest) -> HttpResponse:
    form = sign_up(request)
    if not request.user.is_authenticated:
        context = {"form": form, "next": reverse("me"), "board_game": _with_board(None)}
        return render(request, "lobby/me_visitor.html", context)
    if request.method == "POST":
        return redirect("me")
    return render(request, "lobby/me.html", _player_context(request.user))


def _player_context(player: Player) -> dict[str, object]:
    game, matches = usual_game(player), Match.objects.of(player)
    settle_some(matches)
    latest = matches.for_lists().order_by("-opened_at", "pk")[:MATCHES_LISTED]
    return {
        "game": game,
        "board_game": _with_board(game),
        "matches": [match_row(match, player.pk) for match in latest],
        "chart": balance_chart(player),
        "skill": skill_of(player),
        "summary": what_i_know(player.pk, game) if game else None,
    }


def _with_board(game: HouseRules | None) -> HouseRules | None:
    """This game, or else the first main one, since one's own rules have no leaderboard."""
    if game and not game.unlisted:
        return game
    return next(iter(main_games(list(HouseRules.objects.offered()))), None)
