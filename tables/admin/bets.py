"""Rounds, listed by their bets: a round's own id is random, so it gives no cheap order."""

from typing import Any
from uuid import UUID

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _

from tables.felt.finished_bet import FinishedBet
from tables.felt.wording import MOVES
from tables.models import Bet
from tables.models.rounds import BrokenRound
from tables.names import name_key

from . import broken_rounds
from .base import ReadOnlyAdmin
from .columns import euros, hands, money


class ListedGameFilter(admin.RelatedFieldListFilter):
    """Players can make more games than a sidebar holds."""

    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> Any:
        return field.get_choices(include_blank=False, limit_choices_to={"unlisted": False})


@admin.register(Bet)
class BetAdmin(ReadOnlyAdmin[Bet]):
    list_display = ["placed_at", "winnings", "player", "game", "bet", "hand", "dealer", "outcome"]
    list_select_related = ()
    list_filter = [("game", ListedGameFilter), "result"]
    allowed_lookups = ("game__id__exact", "result__exact", "player")
    sortable_by = ()
    search_fields = ["player__name_key"]
    search_help_text = _("A player’s whole name, or a round’s id.")
    fieldsets = [
        (None, {"fields": ["placed_at", "player", "game", "bet", "total_staked"]}),
        (_("Result"), {"fields": ["outcome", "hand", "dealer", "moves", "winnings", "balance"]}),
        (_("Deck"), {"fields": ["round", "commitment", "client_seed", "server_seed"]}),
    ]

    bet = euros("amount", _("bet"))
    total_staked = euros("staked", _("staked"))
    balance = euros("balance_after", _("balance"))

    @admin.display(description=_("result"))
    def outcome(self, bet: Bet) -> str:
        return FinishedBet(bet).result or bet.round.get_state_display()

    @admin.display(description=_("net winnings"))
    def winnings(self, bet: Bet) -> str:
        return money(bet.net, signed=True) if bet.number else self.get_empty_value_display()

    @admin.display(description=_("cards"))
    def hand(self, bet: Bet) -> str:
        return hands(bet.cards)

    @admin.display(description=_("dealer’s cards"))
    def dealer(self, bet: Bet) -> str:
        return hands(bet.round.dealer_cards)

    @admin.display(description=_("moves"))
    def moves(self, bet: Bet) -> str:
        """This seat's alone. A round stores all seats' moves in one list, so a replay tells."""
        moves, seats = bet.round.moves.split(), bet.round.seated_bets
        if moves and len(seats) > 1:
            try:
                played = bet.round.replay().played
            except BrokenRound:
                return str(_("Unknown, because the round cannot be replayed."))
            moves = [each.move.value for each in played if seats[each.seat] == bet]
        names = [str(MOVES.get(move, move)) for move in moves]
        return ", ".join(names) or self.get_empty_value_display()

    @admin.display(description=_("commitment"))
    def commitment(self, bet: Bet) -> str:
        return bet.round.commitment

    @admin.display(description=_("server seed"))
    def server_seed(self, bet: Bet) -> str:
        if not bet.round.may_show_seed():
            return str(_("Secret until the round has finished."))
        return bet.round.server_seed

    def get_queryset(self, request: HttpRequest) -> QuerySet[Bet]:
        # A join would fetch the round of each of a player's bets before it picked the page.
        in_euros = super().get_queryset(request).filter(match=None, computer="")
        return in_euros.prefetch_related("player", "game", "round")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Bet], search_term: str
    ) -> tuple[QuerySet[Bet], bool]:
        key = name_key(search_term)
        try:
            return queryset.filter(round=UUID(key)), False
        except ValueError:
            return queryset.filter(player__name_key=key) if key else queryset, False

    def get_urls(self) -> list[URLPattern]:
        admin_view = self.admin_site.admin_view
        return [
            path("broken/", admin_view(broken_rounds.page), name="broken_rounds"),
            path("broken/<uuid:round_id>/void/", admin_view(broken_rounds.void), name="void_round"),
            *super().get_urls(),
        ]

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        return super().changelist_view(request, {"title": _("Bets and their rounds")})
