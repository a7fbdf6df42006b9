"""Where a player sets the rules of a table, and gets a game with them."""

from typing import cast

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods
from django.views.decorators.vary import vary_on_headers

from tables.core.refusals import Refused, explain
from tables.engine import Rules
from tables.games.forms import RulesForm
from tables.games.presenters.own_rules import verdict_on
from tables.games.services import unlisted_games
from tables.models import HouseRules, Player
from tables.play.services import sittings
from tables.web.access import PlayerRequest, Request
from tables.web.analysis_limit import limit_analyses
from tables.web.name_form import NameForm, sign_up

GAME_PAGES = ("play", "rules", "practice")


def address_for(rules: Rules) -> str:
    return reverse("own-table", query=RulesForm.query_for(rules))


@require_http_methods(["GET", "HEAD", "POST"])
@vary_on_headers("HX-Request")
def own_table(request: Request) -> HttpResponse:
    """A GET shows the house edge. Only a POST makes a game; its button says where to go then."""
    form = RulesForm(request.POST if request.method == "POST" else request.GET)
    if request.method != "POST" or not form.is_valid():
        return _page(request, form, NameForm())
    then = request.POST.get("then", "play")
    if then not in (*GAME_PAGES, "friends", "match"):
        return redirect(address_for(form.rules))
    game = HouseRules.objects.for_rules(form.rules)
    if game and then in ("rules", "practice") and not request.user.is_authenticated:
        return redirect(then, game.slug)  # Looking takes no name.

    name_form = sign_up(request)
    if not request.user.is_authenticated:
        name_form.focus_on_error()
        return _page(request, form, name_form)
    try:
        # A game that exists takes no analysis, so a whole class can choose it at once.
        return _enter(request, game, then) if game else _make_and_enter(request, form.rules, then)
    except Refused as refusal:
        return _page(request, form, name_form, explain(refusal))


@limit_analyses
def _page(
    request: Request, form: RulesForm, name_form: NameForm, refusal: str = ""
) -> HttpResponse:
    verdict = verdict_on(form.rules) if form.is_valid() else None
    if request.htmx:
        return render(request, "play/own_rules/verdict.html", {"verdict": verdict})
    games = HouseRules.objects.offered_to(request.user.pk)
    context = {
        "form": form,
        "name_form": name_form,
        "verdict": verdict,
        "refusal": refusal,
        "starts": [(game, address_for(game.rules)) for game in games],
    }
    return render(request, "play/own_rules/page.html", context)


@limit_analyses
def _make_and_enter(request: PlayerRequest, rules: Rules, then: str) -> HttpResponse:
    return _enter(request, unlisted_games.make(request.user, rules), then)


def _enter(request: Request, game: HouseRules, then: str) -> HttpResponse:
    # By their seat there, the player finds an unlisted game again.
    sittings.table_alone(cast(Player, request.user), game)
    if then == "friends":
        return redirect(reverse("new-table", query={"game": game.slug}))
    if then == "match":  # From the planner.
        wishes = {
            name: request.POST.get(name, "") for name in ("chips", "computers", "rounds", "name")
        }
        return redirect(reverse("new-match", query={"game": game.slug, **wishes}))
    return redirect(then, game.slug)
