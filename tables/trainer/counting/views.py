"""The counting drills. A question is dealt again from its seed, so only answers are stored."""

from datetime import timedelta
from random import Random
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from tables.coach import counting_drills
from tables.coach.counting import has_count
from tables.coach.counting_drills import Question
from tables.games.services import strategies
from tables.games.views import game_context
from tables.models import CountingAnswer, HouseRules
from tables.models.counting_answers import CountingAnswerQuerySet, CountingDrill
from tables.trainer.guests.views import explain_refusal, get_or_create_learner, learner_id

from . import presenters as presenter
from .forms import CARD_NUMBERS, SPEEDS, AnswerForm, DrillForm
from .services import SEEDS, keep_answer

COOKIE = "counting"
DEFAULTS = {"drill": "running", "speed": "2000", "cards": "10"}

random = Random()


@require_http_methods(["GET", "HEAD", "POST"])
@explain_refusal
def counting(request: HttpRequest, slug: str) -> HttpResponse:
    context = game_context(slug)
    game = context["game"]
    if not has_count(game.rules):
        context["counted_games"] = [each for each in context["games"] if has_count(each.rules)]
        return render(request, "trainer/counting/no_count.html", context)

    chosen = DrillForm(DEFAULTS | _remembered(request) | request.GET.dict())
    if not chosen.is_valid() or (request.method == "POST" and chosen.cleaned_data["seed"] is None):
        raise BadRequest
    asked = chosen.cleaned_data
    if asked["seed"] is None:
        asked["seed"] = random.randrange(SEEDS)
    question = _deal(game, asked)
    if request.method == "POST":
        form = AnswerForm(question, request.POST)
        if form.is_valid():
            return _take_answer(request, chosen, question, form)
        if form.has_error("move"):
            raise BadRequest
        context["form"] = form
    elif (shown := AnswerForm(question, request.GET)).is_valid():
        context |= _result(request, asked, question, shown)
    return _page(request, chosen, question, context)


def _remembered(request: HttpRequest) -> dict[str, Any]:
    cookie = QueryDict(request.COOKIES.get(COOKIE, "")[:100])
    choices = {name: cookie.get(name) for name in DEFAULTS}
    return choices if DrillForm(choices).is_valid() else {}


def _deal(game: HouseRules, asked: dict[str, Any]) -> Question:
    seeded = Random(asked["seed"])
    if asked["drill"] == CountingDrill.RUNNING:
        return counting_drills.deal_running(game.rules, asked["cards"], seeded)
    if asked["drill"] == CountingDrill.TRUE:
        return counting_drills.deal_true(game.rules, seeded)
    strategies.prepare(game)
    return counting_drills.deal_index(game.rules, game.strategy, seeded)


def _take_answer(
    request: HttpRequest, chosen: DrillForm, question: Question, form: AnswerForm
) -> HttpResponse:
    asked, grade = chosen.cleaned_data, question.grade(form.answer)
    query = {name: asked[name] for name in (*DEFAULTS, "seed")} | {form.name: form.answer}
    keep_answer(get_or_create_learner(request), asked["drill"], asked["seed"], form.answer, grade)
    return redirect(f"{request.path}?{urlencode(query)}")


def _answers(request: HttpRequest, drill: str) -> CountingAnswerQuerySet:
    return CountingAnswer.objects.filter(player_id=learner_id(request) or 0, drill=drill)


def _result(
    request: HttpRequest, asked: dict[str, Any], question: Question, form: AnswerForm
) -> dict[str, Any]:
    first = _answers(request, asked["drill"]).filter(seed=asked["seed"]).first()
    return {
        "verdict": presenter.verdict(question, form.answer),
        "answered_before": first and first.answer != form.answer,
    }


def _page(
    request: HttpRequest, chosen: DrillForm, question: Question, context: dict[str, Any]
) -> HttpResponse:
    asked = chosen.cleaned_data
    choices = {name: asked[name] for name in DEFAULTS}
    tally = _answers(request, asked["drill"]).tally()
    context |= choices | {
        "drills": CountingDrill.choices,
        "speeds": SPEEDS.items(),
        "card_numbers": CARD_NUMBERS,
        "question": presenter.question_view(question),
        "scores": presenter.scores(asked["drill"], tally),
        "carried": QueryDict(urlencode(choices)),
        "action": f"{request.path}?{urlencode(choices | {'seed': asked['seed']})}",
    }
    response = render(request, f"trainer/counting/{asked['drill']}.html", context)
    if request.GET:
        response.set_cookie(
            COOKIE,
            urlencode(choices),
            max_age=timedelta(days=365),
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
    return response
