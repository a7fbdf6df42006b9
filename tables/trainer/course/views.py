"""The course: its overview, a stage's lesson, its questions and their result."""

from typing import Any

from django import forms
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import HttpResponseClientRedirect

from tables.engine import Move
from tables.felt.question import question_view
from tables.games.services import strategies
from tables.games.views import game_context
from tables.models import CourseRun, HouseRules
from tables.trainer.course.presenters.stages import (
    StageProgress,
    lesson,
    misses,
    next_step,
    steps_of,
)
from tables.trainer.guests.views import explain_refusal, get_or_create_learner, learner_id
from tables.web.access import Request

from . import services


class RunForm(forms.Form):
    run = forms.IntegerField(required=False)
    number = forms.IntegerField(min_value=1, required=False)
    move = forms.ChoiceField(choices=[(move.value, move.value) for move in Move], required=False)


@require_safe
def overview(request: HttpRequest, slug: str) -> HttpResponse:
    context = game_context(slug)
    steps = _steps(request, context["game"])
    context |= {
        "steps": steps,
        "test": steps[-1],
        "next_step": next_step(steps),
        "passed": sum(step.passed for step in steps),
        "has_begun": any(step.runs for step in steps),
    }
    return render(request, "trainer/course/overview.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@explain_refusal
def stage(request: HttpRequest, slug: str, stage: str) -> HttpResponse:
    game, steps, step = _find(request, slug, stage)
    if request.method == "POST":
        services.start(get_or_create_learner(request), game, step.stage)
        return redirect("course-questions", slug, stage)
    context: dict[str, Any] = {"game": game, "steps": steps, "step": step}
    if step.stage.is_test:
        return render(request, "trainer/course/test.html", context)
    return render(
        request, "trainer/course/lesson.html", context | {"lesson": lesson(game, step.stage)}
    )


@never_cache  # Back must show the question that is open now.
@require_http_methods(["GET", "HEAD", "POST"])
@explain_refusal
def questions(request: Request, slug: str, stage: str) -> HttpResponse:
    """The open question; or, given a `number`, the verdict on that one."""
    game, steps, step = _find(request, slug, stage)
    sent = _read_form(request)
    run = step.open_run or step.latest
    if run is None:
        return _leave(request, reverse("course-stage", args=[slug, stage]))
    if request.method == "POST":
        return _answer(request, run, sent)

    number, fields = len(run.moves) + 1, {}
    if sent["number"] and sent["number"] < number and not step.stage.is_test:
        number = sent["number"]
        question = question_view(run.situation(number), run.moves[number - 1])
    elif run.is_complete:
        return _leave(request, reverse("course-result", args=[slug, stage]))
    else:
        question = question_view(run.situation(number))
        fields = {"run": run.pk, "number": number}
    context = {
        "game": game,
        "steps": steps,
        "step": step,
        "question": question,
        "fields": fields,
        "score": _("Hand %(number)s of %(length)s") % {"number": number, "length": run.length},
        "next_label": _("See the result") if run.is_complete else "",
    }
    return render(request, "trainer/course/questions.html", context)


@require_safe
def result(request: HttpRequest, slug: str, stage: str) -> HttpResponse:
    game, steps, step = _find(request, slug, stage)
    run = step.latest
    if run is None:
        return redirect("course-stage", slug, stage)
    later = steps[step.number :]
    context = {
        "game": game,
        "steps": steps,
        "step": step,
        "run": run,
        "marks": ["right" if run.is_right(each + 1) else "wrong" for each in range(run.length)],
        "misses": misses(run),
        "next_step": next((each for each in later if not each.passed), None),
    }
    return render(request, "trainer/course/result.html", context)


def _steps(request: HttpRequest, game: HouseRules) -> list[StageProgress]:
    strategies.prepare(game)
    runs = CourseRun.objects.of(learner_id(request), game).select_related("game")
    return steps_of(game, list(runs))


def _find(
    request: HttpRequest, slug: str, stage: str
) -> tuple[HouseRules, list[StageProgress], StageProgress]:
    game = get_object_or_404(HouseRules, slug=slug)
    steps = _steps(request, game)
    for step in steps:
        if step.stage.name == stage:
            return game, steps, step
    raise Http404


def _read_form(request: HttpRequest) -> dict[str, Any]:
    form = RunForm(request.POST if request.method == "POST" else request.GET)
    if not form.is_valid():
        raise BadRequest
    return form.cleaned_data


def _answer(request: HttpRequest, run: CourseRun, sent: dict[str, Any]) -> HttpResponse:
    """A question that has its answer keeps it, and the player is shown that one."""
    if sent["run"] != run.pk or not (sent["move"] and sent["number"]):
        return redirect(request.path)
    if sent["number"] == len(run.moves) + 1:
        move = Move(sent["move"])
        if not run.accepts(move):
            raise BadRequest
        run.player = get_or_create_learner(request)  # The same one, but now noted as active.
        services.answer(run, move)
    query = {"number": sent["number"]}
    return redirect(reverse("course-questions", args=[run.game.slug, run.stage], query=query))


def _leave(request: Request, url: str) -> HttpResponse:
    """Redirects the whole page, since the target has no felt for HTMX to swap in."""
    return HttpResponseClientRedirect(url) if request.htmx else redirect(url)
