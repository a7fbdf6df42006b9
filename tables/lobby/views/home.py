"""The front page: the games, and the one form that makes a visitor a player."""

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tables.core import sign_ups
from tables.core.refusal_words import explain
from tables.core.refusals import Code, Refused
from tables.lobby.presenters.games import default_game, game_line, latest_game
from tables.lobby.presenters.open_matches import open_matches
from tables.matches.services import lifecycle
from tables.models import HouseRules, Match, Player, Round, Table
from tables.names import name_key
from tables.play.forms import NameForm
from tables.play.services import deadlines, sittings
from tables.trainer.daily.presenters.today import standing
from tables.web.access import log_in
from tables.web.resends import browser_key

from .sample_hand import sample_context

TABLES_LISTED = 50
OWN_GAMES_LISTED = 10  # The newest. "Your own table" has them all.
FIELD_AT_FAULT = {
    Code.NAME_TAKEN: "name",
    Code.NAME_LOOKS_TAKEN: "name",
    Code.WRONG_INVITATION_CODE: "code",
}


def sign_up(request: HttpRequest) -> NameForm:
    """Handle the name form. If it was sent and is good, the visitor is now logged in."""
    if request.method != "POST" or request.user.is_authenticated:
        return NameForm()
    form = NameForm(request.POST)
    if form.is_valid():
        address = request.META.get("REMOTE_ADDR", "")
        # By the name, not the form: after a lost answer, people also reload and type it again.
        key = browser_key(request, "sign-up", name_key(form.cleaned_data["name"]))
        try:
            log_in(request, sign_ups.admit(address=address, receipt_key=key, **form.cleaned_data))
        except Refused as refusal:
            form.add_error(FIELD_AT_FAULT.get(refusal.code), explain(refusal))
    return form


def home(request: HttpRequest) -> HttpResponse:
    form = sign_up(request)
    games = list(HouseRules.objects.offered())
    default = default_game(games)
    default_url = _play_url(default) if default else reverse("home")
    next_url = _heading_for(request, games) or default_url
    if request.user.is_authenticated and request.method == "POST":
        return redirect(next_url)

    deadlines.catch_up(Round.objects.all())
    tables = Table.objects.in_lobby(request.user.pk)
    context: dict[str, object] = {
        "form": form,
        "next": next_url,
        "up_next": _name_of(next_url, games) if next_url != default_url else "",
        "lines": [game_line(game) for game in games],
        "default_game": default,
        "daily": standing(request.user if request.user.is_authenticated else None),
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


def _returning(player: Player, default: HouseRules | None) -> dict[str, object]:
    lifecycle.catch_up(Match.objects.of(player))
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
    return names.get(url, "")


@require_safe
def play(request: HttpRequest, slug: str) -> HttpResponse:
    game = get_object_or_404(HouseRules, slug=slug)
    if not request.user.is_authenticated:
        return redirect(reverse("home", query={"next": request.path}))
    try:
        return redirect(sittings.own_table(request.user, game))
    except Refused as refusal:
        messages.error(request, explain(refusal))
        return redirect("home")
