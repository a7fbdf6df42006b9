"""The host's own words: the site's name on every page, the legal notice and the privacy page."""

from contextlib import suppress
from typing import Any

from django.db import Error
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tables.models import SiteDetails
from tables.models.site_details import DEFAULT_NAME


def context_processor(request: HttpRequest) -> dict[str, Any]:
    """Gives templates the site's name. It is lazy, so a fragment costs no query."""
    return {"site_details": SimpleLazyObject(_for_header_and_footer)}


def _for_header_and_footer() -> dict[str, Any]:
    details = SiteDetails.objects.annotate(
        has_legal_notice=~Q(legal_notice=""), has_privacy=~Q(privacy="")
    )
    with suppress(Error):  # A page that needs no database otherwise, such as a 404, still shows.
        if row := details.values("name", "has_legal_notice", "has_privacy").first():
            return dict(row)
    return {"name": DEFAULT_NAME}


@require_safe
def legal_notice(request: HttpRequest) -> HttpResponse:
    return _text_page(request, _("Legal notice"), "legal_notice")


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    return _text_page(request, _("Privacy"), "privacy")


def _text_page(request: HttpRequest, title: str, field: str) -> HttpResponse:
    text = SiteDetails.objects.values_list(field, flat=True).first()
    if not text:
        raise Http404
    return render(request, "lobby/legal.html", {"title": title, "text": text})
