"""Practice without money.

An answer is posted, kept on the account if there is one, and then shown by a GET, which stores
nothing. The question travels in the form, and so do a visitor's score and latest answers.
"""

from random import Random
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods

from tables.coach.drills import deal_spot, drills_for, parse_drill
from tables.coach.learning import Memories, Memory, next_spot
from tables.coach.review import Situation
from tables.coach.spots import Spot
from tables.engine import Move
from tables.felt.question import question_view
from tables.games.services import strategies
from tables.games.views import game_context
from tables.models import HouseRules, Mistake, Progress
from tables.trainer.progress.services import record_answer
from tables.web.resends import form_key

RECENT_MISTAKES = 100
RECENT_ANSWERS = 12  # A visitor's, so that missed hands come back for them too.
RIGHT, WRONG = "right", "wrong"
DRILLS = {
    "mixed": gettext_lazy("Mixed"),
    "hard": gettext_lazy("Hard"),
    "soft": gettext_lazy("Soft"),
    "pair": gettext_lazy("Pairs"),
    "mistakes": gettext_lazy("My mistakes"),
}

random = Random()


class PracticeForm(forms.Form):
    drill = forms.ChoiceField(choices=DRILLS, required=False)
    spot = forms.CharField(max_length=20, required=False)  # The chart's cell to begin with.
    mistake = forms.IntegerField(min_value=0, max_value=2**62, required=False)
    cards = forms.CharField(max_length=100, required=False)  # The hand, then the upcard.
    move = forms.ChoiceField(choices=[(move.value, move.value) for move in Move], required=False)
    right = forms.IntegerField(min_value=0, max_value=10**6, required=False)
    asked = forms.IntegerField(min_value=0, max_value=10**6, required=False)
    recent = forms.CharField(max_length=400, required=False)  # Such as "hard-12-9.wrong".


@require_http_methods(["GET", "HEAD", "POST"])
def practice(request: HttpRequest, slug: str) -> HttpResponse:
    context = game_context(slug)
    game = context["game"]
    form = PracticeForm(request.POST if request.method == "POST" else request.GET)
    if not form.is_valid():
        raise BadRequest
    sent = form.cleaned_data
    drills = ["mixed", *drills_for(game.rules), *["mistakes"] * request.user.is_authenticated]
    drill = sent["drill"] if sent["drill"] in drills else "mixed"
    strategies.prepare(game)
    if request.method == "POST":
        return _take_answer(request, game, drill, sent)

    context |= {"drill": drill, "drills": [(name, DRILLS[name]) for name in drills]}
    if drill != "mistakes":
        situation = _typed(game, sent["cards"]) or _deal(request, game, drill, sent)
        context |= _question(request, game, situation, drill, sent)
    elif mistake := _mistake(request, game, sent["mistake"]):
        sent["mistake"] = mistake.pk
        context |= _question(request, game, mistake.situation, drill, sent)
    return render(request, "trainer/practice/page.html", context)


def _take_answer(
    request: HttpRequest, game: HouseRules, drill: str, sent: dict[str, Any]
) -> HttpResponse:
    if drill == "mistakes" and sent["mistake"] is not None:
        situation: Situation | None = _own_mistake(request, game, sent["mistake"]).situation
    else:
        situation = _typed(game, sent["cards"])
    if not situation:
        return redirect(f"{request.path}?drill={drill}")
    if request.user.is_authenticated and sent["move"] in situation.options:
        move = Move(sent["move"])
        record_answer(request.user, game, situation, move, receipt=form_key(request))
    query = {name: value for name, value in sent.items() if value not in (None, "")}
    return redirect(f"{request.path}?{urlencode(query)}")


def _question(
    request: HttpRequest,
    game: HouseRules,
    situation: Situation,
    drill: str,
    sent: dict[str, Any],
) -> dict[str, Any]:
    move = Move(sent["move"]) if sent["move"] in situation.options else None
    question = question_view(situation, move)
    fields: dict[str, Any] = {"drill": drill}
    if request.user.is_authenticated and sent["asked"] is None:
        right, asked = Progress.objects.of(request.user.pk, game).score()
    else:
        right, asked = sent["right"] or 0, sent["asked"] or 0
        if question.verdict:
            right, asked = right + question.verdict.right, asked + 1
        fields |= {"right": right, "asked": asked}
    if not request.user.is_authenticated:
        recent = sent["recent"].split()
        if question.verdict:
            recent.append(f"{situation.spot.code}.{RIGHT if question.verdict.right else WRONG}")
        fields["recent"] = " ".join(recent[-RECENT_ANSWERS:])
    if not question.verdict:
        fields |= {"mistake": sent["mistake"]} if drill == "mistakes" else {"cards": question.cards}
    score = _("%(right)s of %(asked)s right") % {"right": right, "asked": asked}
    return {"question": question, "score": score, "fields": fields}


def _mistake(request: HttpRequest, game: HouseRules, wanted: int | None) -> Mistake | None:
    if wanted is not None:
        return _own_mistake(request, game, wanted)
    own = Mistake.objects.to_practise().filter(player_id=request.user.pk or 0, game=game)
    recent = list(own.order_by("-pk")[:RECENT_MISTAKES])
    return random.choice(recent) if recent else None


def _own_mistake(request: HttpRequest, game: HouseRules, pk: int) -> Mistake:
    return get_object_or_404(
        Mistake.objects.to_practise(), player_id=request.user.pk, game=game, pk=pk
    )


def _typed(game: HouseRules, cards: str) -> Situation | None:
    try:
        return parse_drill(game.rules, cards)._replace(strategy=game.strategy) if cards else None
    except ValueError:
        raise BadRequest from None


def _deal(request: HttpRequest, game: HouseRules, drill: str, sent: dict[str, Any]) -> Situation:
    spots = game.strategy.spots
    spot = next((spot for spot in spots if spot.code == sent["spot"]), None)
    if not spot:
        in_drill = {each: worth for each, worth in spots.items() if drill in ("mixed", each.shape)}
        spot = next_spot(in_drill, _memories(request, game, sent["recent"]), random)
    return deal_spot(game.rules, game.strategy, spot, random)


def _memories(request: HttpRequest, game: HouseRules, recent: str) -> Memories:
    if request.user.is_authenticated:
        return Progress.objects.of(request.user.pk, game).memories()
    spots = {spot.code: spot for spot in game.strategy.spots}
    memories: dict[Spot, Memory] = {}
    for answer in recent.split():
        code, _dot, verdict = answer.partition(".")
        if spot := spots.get(code):
            memories.pop(spot, None)  # The latest comes last.
            memories[spot] = Memory(streak=int(verdict == RIGHT))
    return memories
