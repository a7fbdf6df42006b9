"""A service's refusal, in the player's language."""

from django.utils.translation import gettext_lazy as _

from .money import format_money
from .refusals import Code, Refused

MESSAGES = {
    Code.STALE: _("The table had already moved on. This is where it stands now."),
    Code.GAME_RETIRED: _("This game has been retired and takes no more bets."),
    Code.RULES_FAVOUR_PLAYER: _("These rules favour the player too much to get a table."),
    Code.TOO_MANY_GAMES: _(
        "You can make %(most)d tables with new rules in 24 hours. Those that exist are still open."
    ),
    Code.BET_IS_FIXED: _("The bet at this table is always %(limit)s."),
    Code.BET_TOO_LOW: _("The minimum bet here is %(limit)s."),
    Code.BET_TOO_HIGH: _("The maximum bet here is %(limit)s."),
    Code.BET_OFF_STEP: _("Bets go in steps of %(limit)s."),
    Code.NOT_SEATED: _("Take a seat before you bet."),
    Code.NOT_YOUR_TURN: _("It is not your turn."),
    Code.ILLEGAL_MOVE: _("That move is not open to this hand."),
    Code.HAND_ANSWERED: _("You have answered that hand already. Your first answer counts."),
    Code.DAY_OVER: _("That day’s hands are closed. Here are today’s."),
    Code.NO_COUNT: _("The count is for those seated at a blackjack table with a shoe."),
    Code.COUNT_TOO_LATE: _("The next cards were already dealt, so that answer does not count."),
    Code.INSUFFICIENT_FUNDS: _("That takes %(needed)s, and the balance is only %(balance)s."),
    Code.ACCOUNT_CLOSED: _("This account is closed."),
    Code.TOO_RICH_TO_TOP_UP: _("A new game starts only when you have less than %(limit)s."),
    Code.STAKE_IN_PLAY: _("You still have a stake in play. Finish that round first."),
    Code.ZERO_AMOUNT: _("The amount must be more than zero."),
    Code.BAD_TABLE_SIZE: _("This game’s cards are enough for at most %(most)d seats."),
    Code.TOO_MANY_TABLES: _("You can sit at %(most)d shared tables at a time. Leave one first."),
    Code.TABLE_CLOSED: _("This table is closed."),
    Code.TABLE_FULL: _("Every seat is taken. You can watch until one is free."),
    Code.REMOVED_FROM_TABLE: _("The host has removed you from this table."),
    Code.HOST_ONLY: _("Only the host can do that."),
    Code.TURN_RUNNING: _("Turns can be shortened only between rounds."),
    Code.REACTION_NEEDS_SEAT: _("Only players with a seat at a shared table can send reactions."),
    Code.REACTION_TOO_SOON: _("Not sent: you can send one reaction every %(seconds)d seconds."),
    Code.ROUND_NOT_BROKEN: _("Only an open round that cannot be replayed can be voided."),
    Code.TOO_MANY_MATCHES: _("You can host %(most)d open matches at a time. End one first."),
    Code.TOO_FEW_CHIPS: _("Everyone needs at least %(limit)s, the minimum bet of this game."),
    Code.TOO_FEW_PLAYERS: _("A match at one table needs at least two players."),
    Code.MATCH_FULL: _("This match is full. It has %(most)d places."),
    Code.MATCH_NOT_STARTED: _("This match has not started yet."),
    Code.MATCH_STARTED: _("This match has already started."),
    Code.MATCH_OVER: _("This match is over."),
    Code.JOINING_CLOSED: _("This match takes no more players."),
    Code.REMOVED_FROM_MATCH: _("You have been removed from this match."),
    Code.OUT_OF_MATCH: _("You have no round left to play in this match."),
    Code.COACH_IS_SILENT: _("The coach is silent until the match has ended."),
    Code.NO_NEW_CHIPS: _("There are no new chips in a match."),
    Code.NO_REMATCH: _("A rematch is for those who took part, once the match has ended."),
    Code.WRONG_MATCH_CODE: _("No open match has this code. Check it with the host."),
    Code.TOO_MANY_WRONG_CODES: _(
        "Your network has tried %(most)d wrong codes in an hour. Use the match’s link or QR code."
    ),
    Code.SIGN_UP_CLOSED: _("Sign-up is closed. If you have an account, log in."),
    Code.TOO_MANY_SIGN_UPS: _(
        "There were too many sign-ups from your network. Try again in an hour."
    ),
    Code.WRONG_INVITATION_CODE: _("That is not the invitation code. Ask whoever invited you."),
    Code.NAME_LOOKS_TAKEN: _("That name looks just like another player’s. Choose another."),
    Code.NAME_TAKEN: _("That name is taken. Choose another, or log in if it is yours."),
    Code.LAST_ADMIN: _("You are the only admin. Make someone else a superuser first."),
    Code.SUSPENDING_SELF: _("You cannot suspend yourself."),
    Code.STAFF_NEEDS_SUPERUSER: _("Your account may not do that."),
    Code.LINK_FOR_STAFF: _("Only a superuser can make a link for a staff account."),
    Code.LINK_FOR_INACTIVE: _(
        "A suspended or deleted player cannot log in, so a link would not help."
    ),
}


def explain(refusal: Refused) -> str:
    figures: dict[str, int | str] = {**refusal.details}
    for name in figures.keys() & {"limit", "needed", "balance"}:
        figures[name] = format_money(refusal.details[name], short=name == "limit")
    return str(MESSAGES[refusal.code]) % figures
