"""Looking at the count, answering the table's question about it, and turning that on or off."""

from uuid import UUID

from django import forms
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from tables.play.services import count_questions
from tables.web.access import PlayerRequest, player_required
from tables.web.fields import CountField

from .actions import ECHO_LIMIT
from .respond import handle_table_errors, load, render_table, respond, view_for


class AnswerForm(forms.Form):
    round = forms.UUIDField()
    count = CountField(whole=True)


@require_POST
@player_required
@handle_table_errors
def look(request: PlayerRequest, table_id: UUID) -> HttpResponse:
    return respond(request, count_questions.look(table_id, request.user))


@player_required
@handle_table_errors
def answer(request: PlayerRequest, table_id: UUID) -> HttpResponse:
    if request.method != "POST":  # Without JavaScript, a refused answer is shown at this address.
        return redirect(load(request, table_id).table)
    form = AnswerForm(request.POST)
    if not form.is_valid():
        return _refused_answer(request, table_id, form)
    data = form.cleaned_data
    count_questions.answer(table_id, request.user, data["round"], data["count"])
    request.user.refresh_from_db(fields=["counts_answered", "counts_right"])
    return respond(request, load(request, table_id))


def _refused_answer(request: PlayerRequest, table_id: UUID, form: AnswerForm) -> HttpResponse:
    """The table again, with what was typed and what is wrong with it."""
    view = view_for(request, load(request, table_id))
    if form.has_error("round"):
        raise BadRequest
    if view.shoe and view.shoe.count and view.shoe.count.asked:
        view.shoe.count.typed = request.POST.get("count", "")[:ECHO_LIMIT]
        view.shoe.count.error = " ".join(map(str, form["count"].errors))
    return render_table(request, view)


@require_POST
@player_required
@handle_table_errors
def set_asking(request: PlayerRequest, table_id: UUID) -> HttpResponse:
    state = load(request, table_id)
    count_questions.set_asking(request.user, "ask_count" in request.POST)
    return respond(request, state)
