"""Saving the site's name and its legal pages."""

from tables.models import SiteDetails
from tables.models.site_details import ONLY_ROW


def save(*, name: str, legal_notice: str, privacy: str) -> None:
    SiteDetails.objects.update_or_create(
        pk=ONLY_ROW, defaults={"name": name, "legal_notice": legal_notice, "privacy": privacy}
    )
