"""How to play, and the guided hands."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe


@require_safe
def how_to_play(request: HttpRequest) -> HttpResponse:
    return render(request, "trainer/guide/how_to_play.html")
