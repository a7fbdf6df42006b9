from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from tables.models import Round
from tables.play.services import deadlines


def settle_overdue_stakes(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """No request reaches a table that everyone left, so its players' next page view stands in."""

    def middleware(request: HttpRequest) -> HttpResponse:
        page_view = request.method == "GET" and "HTTP_HX_REQUEST" not in request.META
        if page_view and request.user.is_authenticated:
            stakes = request.user.bets.in_play().filter(match=None)
            deadlines.settle_overdue(Round.objects.filter(pk__in=stakes.values("round")))
        return get_response(request)

    return middleware
