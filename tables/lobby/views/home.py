"""The front page: the games, and the one form that makes a visitor a player."""

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from tables.games.presenters.choice import default_game, latest_game
from tables.lobby.presenters.games import game_line
from tables.matches.presenters.summary import open_matches
from tables.matches.services import lifecycle
from tables.models import HouseRules, Match, Player, Round, Table
from tables.play.services import deadlines
from tables.trainer.daily.presenters.today import daily_status
from tables.web.name_form import sign_up

from .sample_hand import sample_context

TABLES_LISTED = 50
OWN_GAMES_LISTED = 10  # The newest. "Your own table" has them all.


def home(request: HttpRequest) -> HttpResponse:
    if _goes_on_without_name(request):
        return redirect(request.POST["next"])
    form = sign_up(request)
    games = list(HouseRules.objects.offered())
    default = default_game(games)
    default_url = _play_url(default) if default else reverse("home")
    next_url = _heading_for(request, games) or default_url
    if request.user.is_authenticated and request.method == "POST":
        return redirect(next_url)

    deadlines.settle_overdue(Round.objects.all())
    tables = Table.objects.in_lobby(request.user.pk)
    context: dict[str, object] = {
        "form": form,
        "next": next_url,
        "up_next": _name_of(next_url, games) if next_url != default_url else "",
        "lines": [game_line(game) for game in games],
        "default_game": default,
        "daily": daily_status(request.user if request.user.is_authenticated else None),
        "own_tables": tables.filter(Q(own=True)),
        "open_tables": tables.filter(Q(own=False))[:TABLES_LISTED],
    }
    if default:
        context |= sample_context(request, default)
    if request.user.is_authenticated:
        context |= _returning(request.user, default)
    else:
        form.focus_on_error()
    return render(request, "lobby/home.html", context)


def _goes_on_without_name(request: HttpRequest) -> bool:
    """Two buttons need no name. They send the name form only so that a typed one is kept."""
    sent = request.POST
    needs_none = sent.get("next") in (reverse("coach"), reverse("join-match"))
    return needs_none and "game" not in sent and not sent.get("name", "").strip()


def _returning(player: Player, default: HouseRules | None) -> dict[str, object]:
    lifecycle.settle_all(Match.objects.of(player))
    latest = latest_game(player)
    own_games = HouseRules.objects.offered_to(player.pk).filter(unlisted=True)
    in_euros = player.bets.in_play().filter(match=None)
    return {
        "own_games": own_games.order_by("-pk")[:OWN_GAMES_LISTED],
        "open_bets": in_euros.select_related("game", "round__table"),
        "open_matches": open_matches(player),
        "usual_game": latest if latest and not latest.retired else default,
    }


def _play_url(game: HouseRules) -> str:
    return reverse("play", args=[game.slug])


def _heading_for(request: HttpRequest, games: list[HouseRules]) -> str:
    """The chosen game, or else the address that the visitor wanted, if it is on this site."""
    for game in games:
        if game.slug == request.POST.get("game"):
            return _play_url(game)
    url = request.POST.get("next") or request.GET.get("next", "")
    return url if url.startswith("/") and url_has_allowed_host_and_scheme(url, None) else ""


def _name_of(url: str, games: list[HouseRules]) -> str:
    names = {_play_url(game): str(game) for game in games}
    names[reverse("new-table")] = _("A table with friends")
    names[reverse("new-match")] = _("Your own match")
    names[reverse("daily")] = _("The daily hands")
    names[reverse("join-match")] = _("Play a match")
    names[reverse("coach")] = _("Learn with the coach")
    return names.get(url, "")
