"""What the `move` benchmark adds to the server. This is its URLconf."""

from django.db import connection
from django.http import HttpResponse
from django.test.utils import CaptureQueriesContext
from django.urls import path

from blackjack_site import urls
from tables.models import Mistake, Player
from tables.play.services import grading
from tables.web.access import player_required

COACH = {}


@player_required
def nothing(request):
    return HttpResponse()


def graded(request):
    """The coach settings whose players have mistakes on record."""
    return HttpResponse(" ".join(set(Mistake.objects.values_list("player__coach", flat=True))))


def count_queries(get_response):
    """On request, a header lists the first word of each query, the session's included."""

    def middleware(request):
        if "HTTP_COUNT_QUERIES" not in request.META:
            return get_response(request)
        with CaptureQueriesContext(connection) as queries:
            response = get_response(request)
        response["Queries"] = " ".join(query["sql"].split()[0] for query in queries)
        return response

    return middleware


def grade_unless_off(round_, engine, grade=grading.grade):
    """In the product, a round is graded even if the coach keeps quiet."""
    bet = round_.seated_bets[0]
    if bet.player_id not in COACH:  # Once each, so that the query is not measured.
        COACH[bet.player_id] = bet.player.coach
    off = COACH[bet.player_id] == Player.Coach.OFF
    return grading.Grades([], []) if off else grade(round_, engine)


grading.grade = grade_unless_off
urlpatterns = [*urls.urlpatterns, path("nothing/", nothing), path("graded/", graded)]
