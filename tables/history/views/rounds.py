"""One finished round, for its player or for whoever has its link."""

from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from tables.core.money import in_chips
from tables.felt.computers import name_in_words
from tables.felt.layout import lay_out
from tables.history.presenters.replay import step_views
from tables.history.presenters.review import review_rows
from tables.history.services import make_round_link, take_back_round_link
from tables.matches.presenters.rounds import comparisons
from tables.matches.presenters.summary import match_summary
from tables.models import Bet
from tables.records import write
from tables.records.check import Mismatch, check_round
from tables.web.access import PlayerRequest, player_required
from tables.web.links import link_for_others

_BETS = Bet.objects.select_related("round__table__game", "game", "player", "match")


@require_safe
@player_required
def page(request: PlayerRequest, round_id: UUID) -> HttpResponse:
    bet = get_object_or_404(_BETS, round=round_id, player=request.user)
    if not bet.round.may_show_seed():
        return redirect(bet.round.table)
    names = [_("You") if each == bet else _name(each) for each in bet.round.seated_bets]
    with in_chips(bool(bet.match)):
        context = _context(request, bet, names, own=True)
        if bet.share_token:
            address = reverse("round-link", args=[bet.share_token])
            context["link"] = link_for_others(request, address)
        if bet.match:
            context["match"] = match_summary(bet.match)
            context["comparison"] = comparisons(bet.match, [bet]).get(bet.pk)
        return render(request, "history/round/round.html", context)


@require_safe
def linked_page(request: HttpRequest, token: str) -> HttpResponse:
    bet = get_object_or_404(_BETS.with_link(), share_token=token)
    names = [
        _name(each)
        if each == bet or each.computer
        else _("Seat %(number)d") % {"number": each.position + 1}
        for each in bet.round.seated_bets
    ]
    with in_chips(bool(bet.match)):
        return render(request, "history/round/round.html", _context(request, bet, names))


@require_safe
@player_required
def record(request: PlayerRequest, round_id: UUID) -> HttpResponse:
    bet = get_object_or_404(_BETS, round=round_id, player=request.user)
    if not bet.round.may_show_seed():
        raise Http404
    return _download(bet)


@require_safe
def linked_record(request: HttpRequest, token: str) -> HttpResponse:
    return _download(get_object_or_404(_BETS.with_link(), share_token=token))


@require_POST
@player_required
def set_link(request: PlayerRequest, round_id: UUID) -> HttpResponse:
    bet = get_object_or_404(Bet.objects.to_share(), round=round_id, player=request.user)
    if "take-back" in request.POST:
        take_back_round_link(bet)
    else:
        make_round_link(bet)
    return redirect(reverse("round", args=[round_id], fragment="share"))


def _name(bet: Bet) -> str:
    return name_in_words(str(bet.player), bet.computer)


def _download(bet: Bet) -> HttpResponse:
    """The round's record as a file. It has no balance, since it is made to be passed on."""
    return HttpResponse(
        write.document([bet], private=False),
        content_type="application/json",
        headers={"Content-Disposition": f'attachment; filename="round-{bet.round_id}.json"'},
    )


def _context(
    request: HttpRequest, bet: Bet, names: list[str], *, own: bool = False
) -> dict[str, Any]:
    record = write.record(bet, private=False)
    silent = bool(bet.match and not bet.match.ended_at)  # The coach, until the match has ended.
    context = {
        "game": bet.game,
        "own": own,
        "silent": silent,
        "bet": bet,
        "round_number": bet.number or bet.round.number,
        "record": record,
        "record_url": reverse("round-record", args=[bet.round_id])
        if own
        else reverse("round-link-record", args=[bet.share_token]),
        "seeds": [
            (name, seat["client_seed"])
            for name, seat in zip(names, record["seats"], strict=True)
            if "computer" not in seat
        ],
        "transfers": bet.transfers.order_by("pk"),
    }
    try:
        engine = check_round(record)
    except Mismatch:
        return context  # The page says so, and still offers the seeds and the record.
    steps = list(step_views(engine, names))
    numbers = {str(number): number for number in range(1, len(steps) + 1)}
    number = numbers.get(request.GET.get("step", ""), len(steps))
    felt = lay_out(bet.game.rules, steps[number - 1].state, names, record["seat"], onlooker=not own)
    for index, other in enumerate(felt.other_seats):  # On the felt, an emblem marks a computer.
        if (seated := bet.round.seated_bets[other.position]).computer:
            name = str(seated.player)
            felt.other_seats[index] = other._replace(name=name, computer=seated.computer)
    return context | {
        "review": review_rows(bet, engine) if own and not silent else None,
        "steps": steps,
        "step": steps[number - 1],
        "number": number,
        "autoplay": "play" in request.GET
        and request.headers.get("HX-Request")
        and number < len(steps),
        "felt": felt,
    }
