"""The legacy address /coach/, which leads to Learn."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe


@require_safe
def coach(request: HttpRequest) -> HttpResponse:
    slug = request.GET.get("game")
    return redirect(reverse("learn", query={"game": slug} if slug else None))
