"""Legacy URLs, each of which takes several forms. Only programs still post to them."""

from uuid import UUID

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from tables.web.access import Request, player_required

from . import actions, shared
from .respond import handle_table_errors, load, respond


def post_to_table(request: Request, table_id: UUID) -> HttpResponse:
    if "name" in request.POST:  # The visitor's form, sent again once it has logged them in.
        return shared.sit(request, table_id)
    if "hint" in request.POST:
        return actions.hint(request, table_id)
    if request.POST.get("move", "deal") == "deal":
        return actions.bet(request, table_id)
    return actions.move(request, table_id)


@require_POST
@player_required
@handle_table_errors
def host(request: Request, table_id: UUID) -> HttpResponse:
    if request.POST.get("seat"):
        return shared.remove(request, table_id)
    if request.POST.get("seconds"):
        return shared.turn_time(request, table_id)
    if "close" in request.POST:
        return shared.close(request, table_id)
    return respond(request, load(request, table_id))
