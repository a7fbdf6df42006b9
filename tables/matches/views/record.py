"""A player's rounds in a match, as a file for `blackjack verify`."""

from uuid import UUID

from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tables.records.write import document
from tables.web import errors
from tables.web.access import PlayerRequest, player_required

from .access import load_match


@require_safe
@player_required
def record(request: PlayerRequest, match_id: UUID) -> HttpResponse:
    match = load_match(match_id)
    if match.host_id != request.user.pk and not match.entries.filter(player=request.user).exists():
        raise Http404
    if not match.ended_at:
        text = _("The record holds the seeds, so you can download it once the match has ended.")
        return errors.page(request, 403, _("The match has not ended"), text, again=request.path)
    bets = match.bets.filter(player=request.user).played_out().for_records()
    return HttpResponse(
        document(bets.order_by("round__number")),
        content_type="application/json",
        headers={"Content-Disposition": f'attachment; filename="match-{match_id}.json"'},
    )
