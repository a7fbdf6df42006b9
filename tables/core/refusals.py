"""Why a service says no: a code for programs, and its words for players."""

from collections.abc import Collection

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from tables.models.bets import CLIENT_SEED_LENGTH

from .money import format_money


class Code(TextChoices):
    # The form was drawn for a moment that has passed: a double click, a retry, an old tab.
    STALE = "stale", _("The table had already moved on. This is where it stands now.")

    OUT_OF_RANGE = (
        "out_of_range",
        _("“%(name)s” must be a whole number from %(least)d to %(most)d."),
    )
    NOT_A_CHOICE = "not_a_choice", _("“%(name)s” must be one of these: %(choices)s.")
    BAD_CLIENT_SEED = "bad_client_seed", _("A client seed is one line of at most 64 characters.")

    GAME_RETIRED = "game_retired", _("This game has been retired and takes no more bets.")
    RULES_FAVOUR_PLAYER = (
        "rules_favour_player",
        _("These rules favour the player too much to get a table."),
    )
    TOO_MANY_GAMES = (
        "too_many_games",
        _(
            "You can make %(most)d tables with new rules in 24 hours. "
            "Those that exist are still open."
        ),
    )
    BET_IS_FIXED = "bet_is_fixed", _("The bet at this table is always %(limit)s.")
    BET_TOO_LOW = "bet_too_low", _("The minimum bet here is %(limit)s.")
    BET_TOO_HIGH = "bet_too_high", _("The maximum bet here is %(limit)s.")
    BET_OFF_STEP = "bet_off_step", _("Bets go in steps of %(limit)s.")
    NOT_SEATED = "not_seated", _("Take a seat before you bet.")
    NOT_YOUR_TURN = "not_your_turn", _("It is not your turn.")
    ILLEGAL_MOVE = "illegal_move", _("That move is not open to this hand.")
    NO_COUNT = "no_count", _("The count is for those seated at a blackjack table with a shoe.")
    COUNT_TOO_LATE = (
        "count_too_late",
        _("The next cards were already dealt, so that answer does not count."),
    )
    HAND_ANSWERED = (
        "hand_answered",
        _("You have answered that hand already. Your first answer counts."),
    )
    DAY_OVER = "day_over", _("That day’s hands are closed. Here are today’s.")
    DAY_NOT_BEGUN = (
        "day_not_begun",
        _("That day has not begun where you are. Here are today’s hands."),
    )

    INSUFFICIENT_FUNDS = (
        "insufficient_funds",
        _("That takes %(needed)s, and the balance is only %(balance)s."),
    )
    ACCOUNT_CLOSED = "account_closed", _("This account is closed.")
    TOO_RICH_TO_TOP_UP = (
        "too_rich_to_top_up",
        _("A new game starts only when you have less than %(limit)s."),
    )
    STAKE_IN_PLAY = "stake_in_play", _("You still have a stake in play. Finish that round first.")
    ZERO_AMOUNT = "zero_amount", _("The amount must be more than zero.")

    BAD_TABLE_SIZE = "bad_table_size", _("This game’s cards are enough for at most %(most)d seats.")
    TOO_MANY_TABLES = (
        "too_many_tables",
        _("You can sit at %(most)d shared tables at a time. Leave one first."),
    )
    TABLE_CLOSED = "table_closed", _("This table is closed.")
    TABLE_FULL = "table_full", _("Every seat is taken. You can watch until one is free.")
    REMOVED_FROM_TABLE = "removed_from_table", _("The host has removed you from this table.")
    HOST_ONLY = "host_only", _("Only the host can do that.")
    TURN_RUNNING = "turn_running", _("Turns can be shortened only between rounds.")
    REACTION_NEEDS_SEAT = (
        "reaction_needs_seat",
        _("Only players with a seat at a shared table can send reactions."),
    )
    REACTION_TOO_SOON = (
        "reaction_too_soon",
        _("Not sent: you can send one reaction every %(seconds)d seconds."),
    )
    ROUND_NOT_BROKEN = (
        "round_not_broken",
        _("Only an open round that cannot be replayed can be voided."),
    )

    TOO_MANY_MATCHES = (
        "too_many_matches",
        _("You can host %(most)d open matches at a time. End one first."),
    )
    HOST_HAS_TOO_MANY_MATCHES = (
        "host_has_too_many_matches",
        _("The host has too many open matches for a rematch. Ask them to end one."),
    )
    TOO_FEW_CHIPS = (
        "too_few_chips",
        _("Everyone needs at least %(limit)s, the minimum bet of this game."),
    )
    TOO_FEW_PLAYERS = "too_few_players", _("A match at one table needs at least two players.")
    MATCH_FULL = "match_full", _("This match is full. It has %(most)d places.")
    MATCH_NOT_STARTED = "match_not_started", _("This match has not started yet.")
    MATCH_STARTED = "match_started", _("This match has already started.")
    MATCH_OVER = "match_over", _("This match is over.")
    MATCH_HAD_ENDED = (
        "match_had_ended",
        _("The match had already ended, so that did not count. Any open hand stood."),
    )
    JOINING_CLOSED = "joining_closed", _("This match takes no more players.")
    REMOVED_FROM_MATCH = "removed_from_match", _("You have been removed from this match.")
    OUT_OF_MATCH = "out_of_match", _("You have no round left to play in this match.")
    COACH_IS_SILENT = "coach_is_silent", _("The coach is silent until the match has ended.")
    NO_NEW_CHIPS = "no_new_chips", _("There are no new chips in a match.")
    NO_REMATCH = "no_rematch", _("A rematch is for those who took part, once the match has ended.")
    WRONG_MATCH_CODE = "wrong_match_code", _("No open match has this code. Check it with the host.")
    TOO_MANY_WRONG_CODES = (
        "too_many_wrong_codes",
        _(
            "Your network has tried %(most)d wrong codes in an hour. "
            "Try again later. To join, you can use the link or the QR code."
        ),
    )

    MEMBERS_ONLY = (
        "members_only",
        _(
            "This match is for the members of a group. Ask a leader for the group’s link or, "
            "if you are a member on a new device, for a login code."
        ),
    )
    GROUP_HAS_NEWER_MATCH = "group_has_newer_match", _("The group has a newer match already.")
    LEADERS_ONLY = "leaders_only", _("Only a leader of the group can do that.")
    GROUP_DELETED = "group_deleted", _("This group has been deleted.")
    GROUP_CLOSED = "group_closed", _("This group takes no new members. Ask one of its leaders.")
    GROUP_FULL = "group_full", _("This group is full. It has room for %(most)d members.")
    REMOVED_FROM_GROUP = (
        "removed_from_group",
        _("You have been removed from this group. Only a leader can let you back in."),
    )
    TOO_MANY_GROUPS = (
        "too_many_groups",
        _("You can lead %(most)d groups at a time. Delete one, or hand it on."),
    )
    NOT_A_MEMBER = "not_a_member", _("That player is no longer in the group.")
    LAST_LEADER = (
        "last_leader",
        _("You are the only leader. First make someone else a leader, or delete the group."),
    )
    IS_A_LEADER = "is_a_leader", _("A leader cannot be removed. Take their leadership back first.")
    EARLIER_LEADER = (
        "earlier_leader",
        _("You cannot take leadership from someone who has had it longer than you."),
    )
    NO_LEADER = "no_leader", _("This group has no leader. Ask whoever runs this site to name one.")
    SEASON_FULL = (
        "season_full",
        _("A season holds %(most)d matches. A leader can start a new one in the group’s settings."),
    )
    SEASON_EMPTY = "season_empty", _("This season has no result yet, so it goes on.")
    SEASON_IN_PLAY = "season_in_play", _("A match of this season is under way. End it first.")
    CANNOT_STRIKE_OUT = (
        "cannot_strike_out",
        _("Only a finished match of the current season can be struck out or counted again."),
    )
    WRONG_GROUP_CODE = "wrong_group_code", _("No group has this code. Check it with a leader.")

    WRONG_LOGIN_CODE = (
        "wrong_login_code",
        _(
            "That code does not work. Check its letters, or ask for a new one: "
            "a code works once, and only for an hour."
        ),
    )
    NO_LOGIN_CODE = "no_login_code", _("You cannot give out a login code for that account.")
    TOO_MANY_LOGIN_CODES = (
        "too_many_login_codes",
        _("An account can get %(most)d login codes in a day. Try again tomorrow."),
    )

    BOTS_OFF = "bots_off", _("Bots are switched off on this site.")
    TOO_MANY_BOTS = "too_many_bots", _("You can have %(most)d bots. Give one of them a new token.")
    TOKEN_REPLACED = "token_replaced", _("That token has been replaced since. Make a new one.")
    BOT_GOES_WITH_OWNER = (
        "bot_goes_with_owner",
        _("A bot has no login, and is suspended and deleted only with its owner."),
    )
    NO_BOTS_IN_MATCH = (
        "no_bots_in_match",
        _("This match takes no bots. Its host can allow them when opening a match."),
    )
    ONE_ENTRY_WITH_BOTS = (
        "one_entry_with_bots",
        _(
            "In a duplicate match, a player and their bots have one entry between them, and "
            "%(name)s has it. Before the start, you can leave on the match’s page, or take your "
            "bots out."
        ),
    )

    IDENTITY_IN_USE = (
        "identity_in_use",
        _("That identity is linked to %(name)s. An admin can unlink it there first."),
    )
    LINKED_ALREADY = (
        "linked_already",
        _("That account is linked to someone else’s sign-on. Ask whoever runs this site."),
    )
    SIGN_UP_CLOSED = "sign_up_closed", _("Sign-up is closed. If you have an account, log in.")
    TOO_MANY_SIGN_UPS = (
        "too_many_sign_ups",
        _("There were too many sign-ups from your network. Try again in an hour."),
    )
    TOO_MANY_GUESTS = (
        "too_many_guests",
        _(
            "Too many visitors from your network have begun to train, so this was not saved. "
            "Choose a name, log in, or try again in an hour."
        ),
    )
    WRONG_INVITATION_CODE = (
        "wrong_invitation_code",
        _("That is not the invitation code. Ask whoever invited you."),
    )
    BAD_NAME = "bad_name", "%(reason)s"
    NAME_TAKEN = "name_taken", _("That name is taken. Choose another, or log in if it is yours.")
    NAME_TAKEN_ASK_FOR_CODE = (
        "name_taken_ask_for_code",
        _(
            "That name is taken. If it is yours, ask your group’s leader or your match’s host "
            "for a login code. Otherwise choose another."
        ),
    )
    NAME_TAKEN_NO_PASSWORD = (
        "name_taken_no_password",
        _(
            "That name is taken. If it is yours, get a login code in the browser where you chose "
            "it, under Me and Settings, or ask whoever runs this site. Otherwise choose another."
        ),
    )
    NAME_LOOKS_TAKEN = (
        "name_looks_taken",
        _("That name looks just like another player’s. Choose another."),
    )
    NAME_IN_USE = "name_in_use", _("Another player has that name. Choose another.")
    NAME_RESERVED = (
        "name_reserved",
        _("Another player had that name, or one just like it, until recently. Choose another."),
    )
    NAME_FIXED_IN_MATCH = (
        "name_fixed_in_match",
        _(
            "You cannot change your name while you play in or host a match. "
            "Wait until it has ended."
        ),
    )
    TOO_MANY_NAME_CHANGES = (
        "too_many_name_changes",
        _("You can change your name %(most)d times in %(days)d days. Try again after %(date)s."),
    )
    LAST_ADMIN = "last_admin", _("You are the only admin. Make someone else a superuser first.")
    SUSPENDING_SELF = "suspending_self", _("You cannot suspend yourself.")
    STAFF_NEEDS_SUPERUSER = "staff_needs_superuser", _("Your account may not do that.")
    LINK_FOR_STAFF = "link_for_staff", _("Only a superuser can make a link for a staff account.")
    LINK_FOR_INACTIVE = (
        "link_for_inactive",
        _("A suspended or deleted player cannot log in, so a link would not help."),
    )


class Refused(Exception):
    """A service's no. Nothing has changed. `details` fill in the words; money is in cents."""

    def __init__(self, code: Code, **details: int | str) -> None:
        super().__init__(code)
        self.code, self.details = code, details


def explain(refusal: Refused) -> str:
    """The refusal as a sentence, in the player's language."""
    figures = dict(refusal.details)
    for name in figures.keys() & {"limit", "needed", "balance"}:
        figures[name] = format_money(int(figures[name]), short=name == "limit")
    return str(refusal.code.label) % figures


def check_range(name: str, value: int, least: int, most: int) -> None:
    if not (isinstance(value, int) and least <= value <= most):
        raise Refused(Code.OUT_OF_RANGE, name=name, least=least, most=most)


def check_choice(name: str, value: object, choices: Collection[object]) -> None:
    if value not in choices:
        raise Refused(Code.NOT_A_CHOICE, name=name, choices=", ".join(map(str, choices)))


def check_client_seed(seed: str) -> None:
    """Refuses a line break, since that separates the seats' seeds in the shuffle."""
    if len(seed) > CLIENT_SEED_LENGTH or "".join(seed.splitlines()) != seed or "\0" in seed:
        raise Refused(Code.BAD_CLIENT_SEED)
