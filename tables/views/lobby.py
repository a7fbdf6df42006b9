"""The front page: the games, and the one form that makes a visitor a player."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_safe

from tables.models import HouseRules, Round, Table
from tables.names import name_key
from tables.presenters.refusals import explain
from tables.services import deadlines, sign_ups, sittings
from tables.services.refusals import Code, Refused

from .access import log_in
from .forms import NameForm
from .resends import browser_key

TABLES_LISTED = 50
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
    next_url = _next(request, games)
    context: dict[str, object] = {"form": form, "games": games, "next": next_url}
    if request.user.is_authenticated:
        if request.method == "POST":
            return redirect(next_url)
        context["open_bets"] = request.user.bets.in_play().select_related("game", "round__table")
    deadlines.catch_up(Round.objects.all())
    context["tables"] = Table.objects.in_lobby(request.user.pk)[:TABLES_LISTED]
    return render(request, "lobby/home.html", context)


def _next(request: HttpRequest, games: list[HouseRules]) -> str:
    """The chosen game, or where the visitor was heading, or else classic blackjack."""
    offered = {game.slug: reverse("play", args=[game.slug]) for game in games}
    heading_for = request.POST.get("next") or request.GET.get("next", "")
    if not (heading_for.startswith("/") and url_has_allowed_host_and_scheme(heading_for, None)):
        heading_for = offered.get("classic", reverse("home"))
    return offered.get(request.POST.get("game", ""), heading_for)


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
