"""The web app manifest, with which a browser installs the site to a home screen."""

from django.http import HttpRequest, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_safe

from tables.models import SiteDetails
from tables.models.site_details import DEFAULT_NAME

BACKGROUND = "#0c1713"  # As --ground in tokens.css.
ICONS = [
    ("icons/192.png", "192x192", "any"),
    ("icons/512.png", "512x512", "any"),
    ("icons/maskable.png", "512x512", "maskable"),  # With room for Android to cut its own shape.
]


@require_safe
def manifest(request: HttpRequest) -> JsonResponse:
    content = {
        "name": SiteDetails.objects.values_list("name", flat=True).first() or DEFAULT_NAME,
        "start_url": reverse("home"),
        "scope": reverse("home"),
        "display": "standalone",
        "background_color": BACKGROUND,
        "theme_color": BACKGROUND,
        "icons": [
            {"src": static(path), "sizes": sizes, "type": "image/png", "purpose": purpose}
            for path, sizes, purpose in ICONS
        ],
    }
    return JsonResponse(content, content_type="application/manifest+json")
