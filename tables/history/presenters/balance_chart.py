"""The chart of a player's balance."""

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from tables.core.money import format_money
from tables.models import Player
from tables.models.accounts import STARTING_BALANCE
from tables.web.line_chart import Chart, Series, line_chart

STEPS = 200


def balance_chart(player: Player) -> Chart | None:
    """The balance after each round, or after a sample of many. None before the first round."""
    if not player.account.rounds:
        return None
    bets = player.bets.sample(0, player.account.rounds, STEPS)
    rows = [(0, STARTING_BALANCE), *bets.values_list("number", "balance_after")]
    points = [(number or 0, balance or 0) for number, balance in rows]
    balances = [balance for _number, balance in points]
    description = _(
        "The balance went from %(start)s to %(end)s. "
        "The lowest point shown is %(low)s, the highest %(high)s."
    ) % {
        "start": format_money(balances[0]),
        "end": format_money(balances[-1]),
        "low": format_money(min(balances)),
        "high": format_money(max(balances)),
    }
    return line_chart(
        [Series(_("Balance"), points)],
        description=description,
        x_title=_("Rounds played"),
        x_label=lambda number: number_format(number, use_l10n=True, force_grouping=True),
        y_label=lambda cents: format_money(cents, short=True),
    )
