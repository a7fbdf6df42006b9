"""Whose answers a request reads and writes: the player's, or else those of this browser's guest.

A guest is found by `browser_key`, which the browser has before its first answer. So that answer
makes one guest even if it is sent twice.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from tables.core.refusals import Refused, explain
from tables.models import Player
from tables.web.access import Request
from tables.web.resends import browser_key

from . import services


def learner_id(request: HttpRequest) -> int | None:
    """The id of the player or guest. A visitor who has answered nothing has none."""
    if request.user.is_authenticated:
        return request.user.pk
    guest = find_guest(request)
    return guest.pk if guest else None


def find_guest(request: HttpRequest) -> Player | None:
    return services.find(_guest_key(request))


def get_or_create_learner(request: HttpRequest) -> Player:
    """The player or guest to store an answer for. The view needs `explain_refusal`."""
    if request.user.is_authenticated:
        return request.user
    return services.find_or_create(_guest_key(request), request.META.get("REMOTE_ADDR", ""))


def explain_refusal(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Shows the page again, with the reason, if no guest could be made."""

    @wraps(view)
    def explained(request: Request, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, *args, **kwargs)
        except Refused as refusal:
            if request.method != "POST":
                raise
            messages.error(request, explain(refusal))
            if request.htmx:
                return HttpResponseClientRefresh()
            return redirect(request.get_full_path())

    return explained


@receiver(user_logged_in)
def hand_guest_over(request: HttpRequest, user: Player, **kwargs: Any) -> None:
    """Moves the guest's answers into a new account, or into an older one whose owner asks for it.

    In a shared browser, they may be somebody else's.
    """
    is_new = "name" in request.POST and not user.has_usable_password()  # By the name form.
    if (is_new or "add_progress" in request.POST) and (guest := find_guest(request)):
        services.hand_over(guest, user)


@require_POST
def start_afresh(request: HttpRequest) -> HttpResponse:
    """Deletes this browser's guest, for the next person who uses it."""
    if guest := find_guest(request):
        services.delete(guest)
    return redirect("learn")


def _guest_key(request: HttpRequest) -> str:
    return browser_key(request, "guest")
