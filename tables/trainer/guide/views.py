"""How to play, three guided hands, and the step into a real round."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from tables.felt.wording import moves_on_offer
from tables.games.presenters.choice import main_games, usual_game
from tables.models import HouseRules
from tables.web.name_form import sign_up

from .presenters.explanations import card_values, explain_moves, explain_rules
from .presenters.guided_hands import HANDS, guided_hand
from .presenters.stacked_round import moves_in


@require_safe
def how_to_play(request: HttpRequest) -> HttpResponse:
    games = list(HouseRules.objects.offered())
    game = _chosen_game(request, games)
    context = {
        "game": game,
        "no_such_game": request.GET.get("game", game.slug) not in ("", game.slug),
        # A variant takes the place of its main game.
        "games": [
            game if main.rules.variant == game.rules.variant else main for main in main_games(games)
        ],
        "explained": explain_rules(game.rules),
        "values": card_values(game.rules),
        "moves": explain_moves(moves_on_offer(game.rules)),
    }
    return render(request, "trainer/guide/how_to_play.html", context)


@require_safe
def hand(request: HttpRequest, number: int) -> HttpResponse:
    """Shows a guided hand after the moves in the address, so Back takes a move back."""
    if not 1 <= number <= HANDS:
        raise Http404
    game = _chosen_game(request, list(HouseRules.objects.offered()))
    guided = guided_hand(game.rules, number, moves_in(request.GET))
    context = {"game": game, "guided": guided, "hands": HANDS}
    return render(request, "trainer/guide/hand.html", context)


def ready(request: HttpRequest) -> HttpResponse:
    """Explains what is new at a real table, and asks a visitor for a name."""
    game = _chosen_game(request, list(HouseRules.objects.offered()))
    table = reverse("play", args=[game.slug])
    form = sign_up(request)
    if request.method == "POST" and request.user.is_authenticated:
        return redirect(table)
    form.focus_on_error()
    return render(request, "trainer/guide/ready.html", {"game": game, "form": form, "next": table})


def _chosen_game(request: HttpRequest, games: list[HouseRules]) -> HouseRules:
    """Of the `games`, the one in the address, or else the player's usual one, or a main one."""
    named = [game for game in games if game.slug == request.GET.get("game")]
    if named:
        return named[0]
    if not games:
        raise Http404
    usual = usual_game(request.user if request.user.is_authenticated else None)
    return usual if usual and usual in games else main_games(games)[0]
