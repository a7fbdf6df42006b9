from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from tables.models import Transfer
from tables.names import name_key

from .base import ReadOnlyAdmin
from .columns import euros


@admin.register(Transfer)
class TransferAdmin(ReadOnlyAdmin[Transfer]):
    """Filtered by account, the list is that player's statement."""

    list_display = ["created_at", "change", "account", "kind", "balance", "reason", "author"]
    list_select_related = ["account__player", "author"]
    list_filter = ["kind"]
    allowed_lookups = ("kind__exact", "account")
    sortable_by = ()
    search_fields = ["account__player__name_key"]
    search_help_text = _("A player’s whole name.")
    fields = ["created_at", "change", "account", "kind", "balance", "reason", "author", "bet"]

    change = euros("signed_amount", _("amount"), signed=True)
    balance = euros("balance_after", _("balance"))

    def get_queryset(self, request: HttpRequest) -> QuerySet[Transfer]:
        return Transfer.objects.in_euros()

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Transfer], search_term: str
    ) -> tuple[QuerySet[Transfer], bool]:
        if key := name_key(search_term):
            queryset = queryset.filter(account__player__name_key=key)
        return queryset, False
