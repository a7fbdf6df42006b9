"""The history as CSV, written the way a spreadsheet in the player's language reads it."""

from collections.abc import Iterable, Iterator
from datetime import tzinfo

from django.utils import translation
from django.utils.translation import gettext as _

from tables.core.money import format_number
from tables.felt.finished_bet import FURTHER_STAKES, FinishedBet
from tables.models import Bet
from tables.web.spreadsheets import UTF8_MARK, as_text, csv_lines


def spreadsheet(batches: Iterable[list[Bet]], language: str, zone: tzinfo) -> Iterator[str]:
    """Yields the CSV in pieces.

    It runs after the view has returned, so it is told the language and the zone.
    """
    with translation.override(language):
        text = csv_lines([_headings(zone)])
    yield UTF8_MARK + text
    for bets in batches:
        with translation.override(language):
            text = csv_lines(_cells(bet, zone) for bet in bets)
        yield text


def _headings(zone: tzinfo) -> list[object]:
    return [
        _("Round"),
        _("Time") + f" ({zone})",
        _("Game"),
        _("Your cards"),
        _("Dealer’s cards"),
        _("Result"),
        _("Bet"),
        *[kind.label for kind in FURTHER_STAKES],
        _("Staked"),
        _("Payout"),
        _("Net"),
        _("Balance"),
        "ID",
    ]


def _cells(bet: Bet, zone: tzinfo) -> list[object]:
    assert bet.round.finished_at and bet.balance_after is not None
    further = [amount for _kind, amount in FinishedBet(bet).further_stakes]
    amounts = [bet.amount, *further, bet.staked, bet.payout, bet.net, bet.balance_after]
    return [
        bet.number,
        f"{bet.round.finished_at.astimezone(zone):%Y-%m-%d %H:%M:%S}",
        as_text(str(bet.game)),
        " | ".join(" ".join(hand) for hand in bet.hands),
        bet.round.dealer_cards,
        FinishedBet(bet).result,
        *[("-" if cents < 0 else "") + format_number(cents, grouped=False) for cents in amounts],
        bet.round_id,
    ]
