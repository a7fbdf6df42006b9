"""Why a service says no. `presenters.refusals` puts each code into words."""

from enum import StrEnum, auto


class Code(StrEnum):
    # The form was drawn for a moment that has passed: a double click, a retry, an old tab.
    STALE = auto()

    GAME_RETIRED = auto()
    RULES_FAVOUR_PLAYER = auto()
    TOO_MANY_GAMES = auto()
    BET_IS_FIXED = auto()
    BET_TOO_LOW = auto()
    BET_TOO_HIGH = auto()
    BET_OFF_STEP = auto()
    NOT_SEATED = auto()
    NOT_YOUR_TURN = auto()
    ILLEGAL_MOVE = auto()
    NO_COUNT = auto()
    COUNT_TOO_LATE = auto()
    HAND_ANSWERED = auto()
    DAY_OVER = auto()

    INSUFFICIENT_FUNDS = auto()
    ACCOUNT_CLOSED = auto()
    TOO_RICH_TO_TOP_UP = auto()
    STAKE_IN_PLAY = auto()
    ZERO_AMOUNT = auto()

    BAD_TABLE_SIZE = auto()
    TOO_MANY_TABLES = auto()
    TABLE_CLOSED = auto()
    TABLE_FULL = auto()
    REMOVED_FROM_TABLE = auto()
    HOST_ONLY = auto()
    TURN_RUNNING = auto()
    REACTION_NEEDS_SEAT = auto()
    REACTION_TOO_SOON = auto()
    ROUND_NOT_BROKEN = auto()

    TOO_MANY_MATCHES = auto()
    TOO_FEW_CHIPS = auto()
    TOO_FEW_PLAYERS = auto()
    MATCH_FULL = auto()
    MATCH_NOT_STARTED = auto()
    MATCH_STARTED = auto()
    MATCH_OVER = auto()
    JOINING_CLOSED = auto()
    REMOVED_FROM_MATCH = auto()
    OUT_OF_MATCH = auto()
    COACH_IS_SILENT = auto()
    NO_NEW_CHIPS = auto()
    NO_REMATCH = auto()
    WRONG_MATCH_CODE = auto()
    TOO_MANY_WRONG_CODES = auto()

    SIGN_UP_CLOSED = auto()
    TOO_MANY_SIGN_UPS = auto()
    WRONG_INVITATION_CODE = auto()
    NAME_TAKEN = auto()
    NAME_LOOKS_TAKEN = auto()
    LAST_ADMIN = auto()
    SUSPENDING_SELF = auto()
    STAFF_NEEDS_SUPERUSER = auto()
    LINK_FOR_STAFF = auto()
    LINK_FOR_INACTIVE = auto()


class Refused(Exception):
    """`details` are the figures for the message. Money is in cents."""

    def __init__(self, code: Code, **details: int) -> None:
        super().__init__(code)
        self.code, self.details = code, details
