from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from . import accounts, bets, games, groups, matches, players, site_details, staff_groups, transfers

__all__ = [
    "accounts",
    "bets",
    "games",
    "groups",
    "matches",
    "players",
    "site_details",
    "staff_groups",
    "transfers",
]

admin.site.index_title = _("Overview")
admin.site.enable_nav_sidebar = False  # The lists need the width.
