"""The place called Play: a visitor's front page with the name form, and a player's home."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from tables.games.presenters.choice import default_game, main_games, usual_game
from tables.lobby.presenters.games import with_variants
from tables.lobby.presenters.waiting import group_items, waiting_for
from tables.matches.services import lifecycle
from tables.matches.views import against_computer
from tables.models import HouseRules, Match, Player, Round
from tables.play.services import deadlines
from tables.trainer.daily.presenters.today import daily_status
from tables.trainer.progress.presenters import next_to_learn
from tables.web.access import next_url
from tables.web.name_form import NameForm, sign_up

from .sample_hand import sample_context

OWN_GAMES_LISTED = 10  # The newest. "Your own rules" has them all.
NEED_NO_NAME = ("how-to-play", "own-table", "coach", "join-match")


def home(request: HttpRequest) -> HttpResponse:
    if _goes_on_without_name(request):
        return redirect(request.POST["next"])
    form = sign_up(request)
    games = list(HouseRules.objects.offered())
    if request.user.is_authenticated and request.method == "POST":
        for game in games:
            if game.slug == request.POST.get("against_computer"):
                return against_computer.start(request, request.user, game)
        default = default_game(games)
        return redirect(_heading_for(request, games) or (_play_url(default) if default else "home"))
    if request.user.is_authenticated:
        return _players_home(request, request.user, games)
    return _front_page(request, form, games)


def _front_page(request: HttpRequest, form: NameForm, games: list[HouseRules]) -> HttpResponse:
    form.focus_on_error()
    heading_for = _heading_for(request, games)
    context: dict[str, object] = {
        "form": form,
        "next": heading_for,
        "up_next": _name_of(heading_for, games),
        "main_games": with_variants(games),
    }
    if games:
        context |= sample_context(request, main_games(games)[0])
    return render(request, "lobby/front_page.html", context)


def _players_home(request: HttpRequest, player: Player, games: list[HouseRules]) -> HttpResponse:
    deadlines.settle_overdue(Round.objects.at_seats_of(player.pk))
    lifecycle.settle_some(Match.objects.of(player))
    own_games = HouseRules.objects.offered_to(player.pk).filter(unlisted=True).order_by("-pk")
    usual = usual_game(player)
    context = {
        "waiting": waiting_for(player),
        "groups": group_items(player),
        "main_games": with_variants([*games, *own_games[:OWN_GAMES_LISTED]]),
        "last_variant": None if usual in main_games(games) else usual,
        "daily": daily_status(player),
        "to_learn": next_to_learn(player),
    }
    return render(request, "lobby/home.html", context)


def _goes_on_without_name(request: HttpRequest) -> bool:
    """Whether the button needs no name. It sends the name form only so that a typed one is kept."""
    sent = request.POST
    needs_none = sent.get("next", "") in map(reverse, NEED_NO_NAME)
    chose_game = "game" in sent or "against_computer" in sent
    return needs_none and not chose_game and not sent.get("name", "").strip()


def _play_url(game: HouseRules) -> str:
    return reverse("play", args=[game.slug])


def _heading_for(request: HttpRequest, games: list[HouseRules]) -> str:
    """The chosen game, or else the address that the visitor wanted, if it is on this site."""
    for game in games:
        if game.slug == request.POST.get("game"):
            return _play_url(game)
    return next_url(request)


def _name_of(url: str, games: list[HouseRules]) -> str:
    names = {_play_url(game): str(game) for game in games}
    names[reverse("new-table")] = _("A table with friends")
    names[reverse("new-match")] = _("Your own match")
    names[reverse("new-group")] = _("Your own group")
    names[reverse("own-bots")] = _("Your bots")
    names[reverse("daily")] = _("The daily hands")
    names[reverse("how-to-play")] = _("How to play")
    names[reverse("own-table")] = _("Your own rules")
    return names.get(url.partition("?")[0], "")
