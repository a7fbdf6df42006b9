"""Where a player sets the rules of a table, and gets a game with them."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods
from django.views.decorators.vary import vary_on_headers

from tables.engine import Rules
from tables.models import HouseRules
from tables.presenters.own_table import verdict_on
from tables.presenters.refusals import explain
from tables.services import unlisted_games
from tables.services.refusals import Refused

from .access import Request
from .analysis_limit import limit_analyses
from .forms import NameForm
from .lobby import sign_up
from .rules_form import RulesForm

GAME_PAGES = ("play", "rules", "practice")


def address_for(rules: Rules) -> str:
    return reverse("own-table", query=RulesForm.query_for(rules))


@require_http_methods(["GET", "HEAD", "POST"])
@vary_on_headers("HX-Request")
@limit_analyses
def own_table(request: Request) -> HttpResponse:
    """A GET shows the house edge. Only a POST makes a game; its button says where to go then."""
    form = RulesForm(request.POST if request.method == "POST" else request.GET)
    verdict = verdict_on(form.rules) if form.is_valid() else None
    if request.htmx and request.method == "GET":
        return render(request, "own_table/verdict.html", {"verdict": verdict})

    name_form, refusal = NameForm(), ""
    if request.method == "POST" and verdict:
        then = request.POST.get("then", "play")
        if then not in (*GAME_PAGES, "friends") or verdict.no_table:
            return redirect(address_for(form.rules))
        if verdict.game and then in ("rules", "practice") and not request.user.is_authenticated:
            return redirect(then, verdict.game.slug)  # Looking takes no name.
        name_form = sign_up(request)
        if request.user.is_authenticated:
            try:
                return _go_to(then, unlisted_games.find_or_make(request.user, form.rules))
            except Refused as refused:
                refusal = explain(refused)

    if name_form.errors:
        name_form.fields["name"].widget.attrs["autofocus"] = True
    games = HouseRules.objects.offered_to(request.user.pk)
    context = {
        "form": form,
        "name_form": name_form,
        "verdict": verdict,
        "refusal": refusal,
        "starts": [(game, address_for(game.rules)) for game in games],
    }
    return render(request, "own_table/page.html", context)


def _go_to(then: str, game: HouseRules) -> HttpResponse:
    if then == "friends":
        return redirect(reverse("new-table", query={"game": game.slug}))
    return redirect(then, game.slug)
