from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from tables.models import Account
from tables.names import name_key

from .base import ReadOnlyAdmin
from .columns import euros


@admin.register(Account)
class AccountAdmin(ReadOnlyAdmin[Account]):
    list_display = ["owner", "in_euros", "rounds", "total_staked", "winnings"]
    list_select_related = ["player"]
    list_filter = ["closed"]
    allowed_lookups = ("closed__exact",)
    search_fields = ["player__name_key"]
    search_help_text = _("A name, or part of one.")
    fields = ["player", "in_euros", "rounds", "won", "lost", "total_staked", "winnings", "closed"]

    in_euros = euros("balance", _("balance"), sortable=True)
    total_staked = euros("staked", _("staked"), sortable=True)
    winnings = euros("net", _("net winnings"), signed=True, sortable=True)

    @admin.display(description=_("player"), ordering="player__name_order")
    def owner(self, account: Account) -> str:
        return str(account.player or self.get_empty_value_display())

    def get_queryset(self, request: HttpRequest) -> QuerySet[Account]:
        return Account.objects.in_euros()

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Account], search_term: str
    ) -> tuple[QuerySet[Account], bool]:
        return super().get_search_results(request, queryset, name_key(search_term))
