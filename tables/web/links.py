"""Links that are sent to other people, as text and as QR codes."""

from dataclasses import dataclass

import segno
from django.conf import settings
from django.core.cache import cache
from django.http import Http404, HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from . import network

SECONDS_TO_KEEP_THE_ADDRESS = 60  # A laptop may join another network while it serves.


@dataclass(frozen=True)
class Link:
    url: str
    # Empty unless the link works only on this computer. Then it says how to change that.
    remedy: str = ""
    command: str = ""


def link_for_others(request: HttpRequest, path: str) -> Link:
    """A link to `path` that other devices can open, or else one that says why they cannot."""
    url = request.build_absolute_uri(path)
    if not network.is_this_computer(split_domain_port(request.get_host())[0]):
        return Link(url)
    if settings.SITE_URL:
        return Link(url, _("To change that, set BLACKJACK_URL to an address that others can open."))
    listening = network.listening()
    if not listening or listening[0].is_loopback:
        remedy = _("To let other devices in, start the site with this command:")
        return Link(url, remedy, "blackjack serve --host 0.0.0.0")
    if network.in_container():
        remedy = _(
            "The site runs in a container. Publish its port to your network, "
            "and open the site at this computer’s network address."
        )
        return Link(url, remedy)
    origin = cache.get_or_set(
        "origin-for-others",
        lambda: network.origin_for_others(*listening),
        SECONDS_TO_KEEP_THE_ADDRESS,
    )
    if not origin:
        return Link(url, _("To change that, connect this computer to a network."))
    return Link(origin + path)


def command_to_run_a_bot(request: HttpRequest) -> str:
    """Without its last option, which says where the bot plays."""
    site = link_for_others(request, reverse("home")).url.removesuffix("/")
    return f"blackjack bot mybot.py --site {site}"


def qr_code_response(link: Link) -> HttpResponse:
    """The link as an SVG image, for web/qr_code.html."""
    if link.remedy:  # No phone could open it.
        raise Http404
    response = HttpResponse(content_type="image/svg+xml")
    code = segno.make_qr(link.url)
    code.save(response, kind="svg", light="white", omitsize=True)  # type: ignore[arg-type]
    patch_cache_control(response, private=True, max_age=SECONDS_TO_KEEP_THE_ADDRESS)
    return response


def qr_code_svg(link: Link) -> SafeString:
    """The link as SVG to put into a page, for a secret that must not be fetched by an address."""
    return mark_safe(segno.make_qr(link.url).svg_inline(light="white", omitsize=True))
