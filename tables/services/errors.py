from django.utils.translation import gettext as _

from tables.money import format_money


class Refused(Exception):
    """The message tells the player why, in their language."""


class Stale(Refused):
    """The form was drawn for a moment that has passed: a double click, a retry, an old tab."""

    def __init__(self) -> None:
        super().__init__(_("The table had already moved on. This is where it stands now."))


class Retired(Refused):
    def __init__(self) -> None:
        super().__init__(_("This game has been retired and takes no more bets."))


class BadBet(Refused):
    """The amount is not one that this table takes."""


class InsufficientFunds(Refused):
    def __init__(self, needed: int, balance: int) -> None:
        super().__init__(
            _("That takes %(needed)s, and the balance is only %(balance)s.")
            % {"needed": format_money(needed), "balance": format_money(balance)}
        )
