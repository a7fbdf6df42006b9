"""Practice without money. Nothing is stored: the question and the score travel in the form."""

from random import Random
from typing import Any

from django import forms
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from tables.coach.drills import deal_drill, drills_for, parse_drill
from tables.coach.review import Situation
from tables.engine import Move
from tables.models import HouseRules, Mistake
from tables.presenters import advice
from tables.presenters.controls import move_buttons
from tables.presenters.counting import shoe_note
from tables.presenters.felt import lay_out_situation
from tables.services import strategies

from .rules import game_context

RECENT_MISTAKES = 100
DRILLS = {
    "hard": gettext_lazy("Hard totals"),
    "soft": gettext_lazy("Soft totals"),
    "pair": gettext_lazy("Pairs"),
    "mistakes": gettext_lazy("My mistakes"),
}

random = Random()


class PracticeForm(forms.Form):
    drill = forms.ChoiceField(choices=DRILLS, required=False)
    mistake = forms.IntegerField(min_value=0, max_value=2**62, required=False)
    cards = forms.CharField(max_length=100, required=False)  # The hand, then the upcard.
    move = forms.ChoiceField(choices=[(move.value, move.value) for move in Move], required=False)
    right = forms.IntegerField(min_value=0, max_value=10**6, required=False)
    asked = forms.IntegerField(min_value=0, max_value=10**6, required=False)


@require_safe
def practice(request: HttpRequest, slug: str) -> HttpResponse:
    context, form = game_context(slug), PracticeForm(request.GET)
    if not form.is_valid():
        raise BadRequest
    asked = form.cleaned_data
    game = context["game"]
    drills = [*drills_for(game.rules), *["mistakes"] * request.user.is_authenticated]
    drill = asked["drill"] if asked["drill"] in drills else "hard"
    context |= {
        "drill": drill,
        "drills": [(name, DRILLS[name]) for name in drills],
        "right": asked["right"] or 0,
        "asked": asked["asked"] or 0,
    }
    if drill == "mistakes":
        mistake = _mistake(request, game, asked["mistake"])
        context["mistake"], situation = mistake, mistake.situation if mistake else None
    else:
        situation = _drill(game, drill, asked["cards"])
    if situation:
        context |= {
            "felt": lay_out_situation(situation),
            "cards": " ".join(card.code for card in (*situation.cards, situation.upcard)),
            "shoe_note": shoe_note(situation),
            "buttons": move_buttons(situation.options),
        }
        if asked["move"] in situation.options:
            context["felt"].hint = advice.hint(situation, advice.PRACTICE_BET)
            context |= _answer(situation, Move(asked["move"]), context)
    return render(request, "coach/practice.html", context)


def _mistake(request: HttpRequest, game: HouseRules, wanted: int | None) -> Mistake | None:
    own = Mistake.objects.filter(player_id=request.user.pk or 0, game=game)
    if wanted is None:
        recent = list(own.order_by("-pk")[:RECENT_MISTAKES])
        return random.choice(recent) if recent else None
    if mistake := own.filter(pk=wanted).first():
        return mistake
    raise Http404


def _drill(game: HouseRules, drill: str, typed: str) -> Situation:
    try:
        situation = (
            parse_drill(game.rules, typed) if typed else deal_drill(game.rules, drill, random)
        )
    except ValueError:
        raise BadRequest from None
    strategies.prepare(game)
    return situation._replace(strategy=game.strategy)


def _answer(situation: Situation, move: Move, score: dict[str, Any]) -> dict[str, Any]:
    verdict = advice.verdict(situation, move)
    return {
        "verdict": verdict.text,
        "was_right": verdict.right,
        "right": score["right"] + verdict.right,
        "asked": score["asked"] + 1,
    }
