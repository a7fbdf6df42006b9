"""Practice without money.

An answer is posted, stored, and then shown by a GET, which stores nothing. The question travels in
the form.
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
from django_htmx.http import HttpResponseClientRedirect

from tables.coach.drills import deal_spot, drills_for, parse_drill
from tables.coach.learning import next_spot
from tables.coach.review import Situation
from tables.engine import Move
from tables.felt.question import question_view
from tables.games.services import strategies
from tables.games.views import game_context
from tables.models import HouseRules, Mistake, Progress
from tables.trainer.guests.views import explain_refusal, get_or_create_learner, learner_id
from tables.trainer.progress.services import record_answer
from tables.web.access import Request
from tables.web.resends import form_key

from .presenters import has_made_mistakes, next_mistake, table_mistakes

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


@require_http_methods(["GET", "HEAD", "POST"])
@explain_refusal
def practice(request: Request, slug: str) -> HttpResponse:
    context = game_context(slug)
    game = context["game"]
    form = PracticeForm(request.POST if request.method == "POST" else request.GET)
    if not form.is_valid():
        raise BadRequest
    sent = form.cleaned_data
    drills = ["mixed", *drills_for(game.rules), "mistakes"]
    drill = sent["drill"] if sent["drill"] in drills else "mixed"
    strategies.prepare(game)
    learner = learner_id(request)
    situation = _named(learner, game, drill, sent)
    if request.method == "POST":
        return _take_answer(request, game, situation, sent | {"drill": drill})

    if not situation:
        sent["move"] = ""  # It cannot be the answer to a hand that is dealt only now.
        if drill != "mistakes":
            situation = _deal(learner, game, drill, sent["spot"])
        elif isinstance(missed := next_mistake(learner, game), Mistake):
            situation, sent["mistake"] = missed.situation, missed.pk
        elif missed:
            situation = deal_spot(game.rules, game.strategy, missed, random)

    context |= {"drill": drill, "drills": [(name, DRILLS[name]) for name in drills]}
    if situation:
        context |= _question(learner, game, situation, drill, sent)
    elif request.htmx:  # The page without a question has no felt to swap in.
        return HttpResponseClientRedirect(f"{request.path}?drill={drill}")
    else:
        context["all_put_right"] = has_made_mistakes(learner, game)
    return render(request, "trainer/practice/page.html", context)


def _take_answer(
    request: HttpRequest, game: HouseRules, situation: Situation | None, sent: dict[str, Any]
) -> HttpResponse:
    if not situation:
        return redirect(f"{request.path}?drill={sent['drill']}")
    if sent["move"] in situation.options:
        player = get_or_create_learner(request)
        record_answer(player, game, situation, Move(sent["move"]), receipt=form_key(request))
    query = {name: value for name, value in sent.items() if value not in (None, "")}
    return redirect(f"{request.path}?{urlencode(query)}")


def _question(
    learner: int | None, game: HouseRules, situation: Situation, drill: str, sent: dict[str, Any]
) -> dict[str, Any]:
    move = Move(sent["move"]) if sent["move"] in situation.options else None
    question = question_view(situation, move)
    fields: dict[str, Any] = {"drill": drill}
    if not move:
        from_table = drill == "mistakes" and sent["mistake"] is not None
        fields |= {"mistake": sent["mistake"]} if from_table else {"cards": question.cards}
    was_last = move and drill == "mistakes" and not next_mistake(learner, game)
    right, asked = Progress.objects.of(learner, game).score()
    return {
        "question": question,
        "score": _("%(right)s of %(asked)s right") % {"right": right, "asked": asked},
        "fields": fields,
        "next_label": _("See the result") if was_last else "",
    }


def _named(
    learner: int | None, game: HouseRules, drill: str, sent: dict[str, Any]
) -> Situation | None:
    """The hand that the request names, as one of the learner's mistakes or by its cards."""
    if drill == "mistakes" and sent["mistake"] is not None:
        return get_object_or_404(table_mistakes(learner, game), pk=sent["mistake"]).situation
    if not sent["cards"]:
        return None
    try:
        return parse_drill(game.rules, sent["cards"])._replace(strategy=game.strategy)
    except ValueError:
        raise BadRequest from None


def _deal(learner: int | None, game: HouseRules, drill: str, spot_code: str) -> Situation:
    spots = game.strategy.spots
    spot = next((spot for spot in spots if spot.code == spot_code), None)
    if not spot:
        in_drill = {each: worth for each, worth in spots.items() if drill in ("mixed", each.shape)}
        spot = next_spot(in_drill, Progress.objects.memories_for(learner, game), random)
    return deal_spot(game.rules, game.strategy, spot, random)
