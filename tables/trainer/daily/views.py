"""The daily hands: the next one to answer, or the result."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from tables.core.refusals import Refused, explain
from tables.engine import Move
from tables.models import Player
from tables.models.daily import HANDS_A_DAY, RULES, end_of, today
from tables.trainer.daily.presenters.result import result
from tables.trainer.daily.presenters.today import daily_status, question, status_of
from tables.web.access import PlayerRequest, Request, player_required
from tables.web.links import link_for_others
from tables.web.name_form import sign_up

from . import services


class DayForm(forms.Form):
    day = forms.DateField()


class AnswerForm(DayForm):
    step = forms.IntegerField(min_value=0, max_value=HANDS_A_DAY - 1)
    move = forms.TypedChoiceField(choices=[(move.value, move.value) for move in Move], coerce=Move)


@never_cache  # Back then shows the hand that is due, not one that is answered.
@require_http_methods(["GET", "HEAD", "POST"])
def page(request: Request) -> HttpResponse:
    form = sign_up(request)
    if not isinstance(request.user, Player):
        form.focus_on_error()
        context = {"form": form, "next": request.path, "daily": daily_status(None)}
        return render(request, "trainer/daily/welcome.html", context)
    if request.method == "POST":
        return redirect("daily")
    notice = " ".join(map(str, messages.get_messages(request)))
    context = _context(request, request.user, DayForm(request.GET), notice)
    return render(request, "trainer/daily/page.html", context)


@require_POST
@player_required
def answer(request: PlayerRequest) -> HttpResponse:
    form, notice = AnswerForm(request.POST), ""
    if form.is_valid():
        try:
            services.answer(request.user, **form.cleaned_data)
        except Refused as refusal:
            notice = explain(refusal)
    else:
        notice = _("That was no answer to this hand. Choose one of the moves.")
    if request.htmx:
        return render(
            request, "trainer/daily/table.html", _context(request, request.user, form, notice)
        )
    if notice:
        messages.info(request, notice)
    day = form.cleaned_data.get("day", today())
    return redirect(reverse("daily", query={} if day == today() else {"day": day}))


def _context(request: Request, player: Player, form: DayForm, notice: str) -> dict[str, Any]:
    """The result of the form's day if the player has finished it, and else what is due."""
    finished = player.daily_tries.finished()
    attempt = finished.filter(day=form.cleaned_data["day"]).first() if form.is_valid() else None
    now = daily_status(player)
    next_at = end_of(now.day) if now.day >= today() else None  # None once they are there.
    if attempt and attempt.day != now.day:
        now, next_at = status_of(attempt), None
    hands = services.hands_of(now.day)
    context: dict[str, Any] = {"daily": now, "rules": RULES, "next_at": next_at}
    if now.score is None:
        asked = question(hands, now.answered)
        asked.felt.notice = notice
        return context | {"question": asked}
    return context | {
        "result": result(hands, attempt or finished.get(day=now.day)),
        "link": link_for_others(request, reverse("daily")),
        "notice": notice,
    }
