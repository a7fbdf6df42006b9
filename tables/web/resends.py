"""Recognising a form that is sent again, by a double tap or after a lost answer."""

import json
import secrets

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.crypto import salted_hmac

LOGIN_FORM = "login_form"  # In the session: the form that began it, and where that led.


def browser_key(request: HttpRequest, *about: str) -> str:
    """A key that only this browser can repeat. Before a login, its CSRF cookie is all it has."""
    return _digest(request.COOKIES.get(settings.CSRF_COOKIE_NAME) or secrets.token_hex(), *about)


def form_key(request: HttpRequest) -> str:
    """The same for each sending of one form, and new each time that its page is loaded.

    Django masks the CSRF token afresh for every page, so no other hidden field is needed.
    """
    token = request.POST.get("csrfmiddlewaretoken")
    if token in (None, request.COOKIES.get(settings.CSRF_COOKIE_NAME)):
        return secrets.token_hex(32)  # From a script, not a page: every request is a new one.
    return browser_key(request, _fingerprint(request))


def remember_login_form(request: HttpRequest, response: HttpResponse) -> None:
    led_to = response.get("Location", request.get_full_path())
    request.session[LOGIN_FORM] = {_fingerprint(request): led_to}


def repeat_login_answer(request: HttpRequest) -> HttpResponse | None:
    """A login replaces the CSRF token, so its own form fails the check when it comes again.

    This only redirects a browser that is logged in already, so it needs no token.
    """
    led_to = request.session.get(LOGIN_FORM, {}).get(_fingerprint(request))
    return redirect(led_to) if led_to else None


def say_once(request: HttpRequest, text: str) -> None:
    """The first sending's message may still be waiting to be shown."""
    list(messages.get_messages(request))  # Reading them clears them.
    messages.success(request, text)


def _fingerprint(request: HttpRequest) -> str:
    """A hash of the form without its passwords: a quick hash of one must never be stored."""
    fields = sorted(field for field in request.POST.items() if "password" not in field[0])
    return _digest(request.path, fields)


def _digest(*parts: object) -> str:
    return salted_hmac("resend", json.dumps(parts), algorithm="sha256").hexdigest()
