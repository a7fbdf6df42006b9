"""The history as a file, streamed."""

from collections.abc import Iterable
from itertools import chain

from django.http import StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.utils import timezone, translation
from django.views.decorators.http import require_safe

from tables.history.forms import FilterForm
from tables.history.presenters.spreadsheet import spreadsheet
from tables.records.write import document
from tables.web.access import PlayerRequest, player_required

from .lists import bad_filter

BATCH = 200  # Rounds. A download that has stalled keeps one batch in memory.


@require_safe
@player_required
def as_csv(request: PlayerRequest) -> HttpResponseBase:
    form = FilterForm(request.GET, request.user)
    if not form.is_valid():
        return bad_filter(request, form)
    batches = form.bets_of(request.user).with_details().in_batches(BATCH)
    text = spreadsheet(batches, translation.get_language(), timezone.get_current_timezone())
    return _download(text, "text/csv; charset=utf-8", "csv")


@require_safe
@player_required
def as_json(request: PlayerRequest) -> HttpResponseBase:
    form = FilterForm(request.GET, request.user)
    if not form.is_valid():
        return bad_filter(request, form)
    bets = form.bets_of(request.user).for_records()
    text = document(chain.from_iterable(bets.in_batches(BATCH)))
    return _download(text, "application/json", "json")


def _download(text: Iterable[str], content_type: str, extension: str) -> StreamingHttpResponse:
    disposition = f'attachment; filename="blackjack-history.{extension}"'
    return StreamingHttpResponse(text, content_type, headers={"Content-Disposition": disposition})
