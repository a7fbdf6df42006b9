"""Saving the site's name and its legal pages."""

from tables.core.refusals import check_range
from tables.models import SiteDetails
from tables.models.site_details import MAX_NAME_LENGTH, MAX_TEXT_LENGTH, ONLY_ROW


def save(*, name: str, legal_notice: str, privacy: str) -> None:
    check_range("len(name)", len(name), 1, MAX_NAME_LENGTH)
    check_range("len(legal_notice)", len(legal_notice), 0, MAX_TEXT_LENGTH)
    check_range("len(privacy)", len(privacy), 0, MAX_TEXT_LENGTH)
    SiteDetails.objects.update_or_create(
        pk=ONLY_ROW, defaults={"name": name, "legal_notice": legal_notice, "privacy": privacy}
    )
