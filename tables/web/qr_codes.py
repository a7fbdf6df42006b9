"""An invitation's link as a QR code: an image of its own, so that no fragment carries it."""

import segno
from django.http import Http404, HttpResponse
from django.utils.cache import patch_cache_control

from .links import SECONDS_TO_KEEP_THE_ADDRESS, Link


def qr_code_response(link: Link) -> HttpResponse:
    """For the `qr_code` address of web/qr_code.html."""
    if link.remedy:  # No phone could open it.
        raise Http404
    response = HttpResponse(content_type="image/svg+xml")
    code = segno.make_qr(link.url)
    code.save(response, kind="svg", light="white", omitsize=True)  # type: ignore[arg-type]
    patch_cache_control(response, private=True, max_age=SECONDS_TO_KEEP_THE_ADDRESS)
    return response
