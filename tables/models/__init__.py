from .accounts import Account, Transfer
from .bets import Bet
from .counting_answers import CountingAnswer
from .course_runs import CourseRun
from .daily import DailyHands, DailyTry
from .former_names import FormerName
from .games import HouseRules
from .groups import Group, Member
from .login_codes import LoginCode
from .matches import Entry, Match
from .mistakes import Mistake
from .players import Player
from .progress import Progress
from .receipts import Receipt
from .rounds import Round
from .site import Heartbeat, Secret, SignUp, WrongCode
from .site_details import SiteDetails
from .strategies import StoredStrategy
from .tables import Seat, Table

__all__ = [
    "Account",
    "Bet",
    "CountingAnswer",
    "CourseRun",
    "DailyHands",
    "DailyTry",
    "Entry",
    "FormerName",
    "Group",
    "Heartbeat",
    "HouseRules",
    "LoginCode",
    "Match",
    "Member",
    "Mistake",
    "Player",
    "Progress",
    "Receipt",
    "Round",
    "Seat",
    "Secret",
    "SignUp",
    "SiteDetails",
    "StoredStrategy",
    "Table",
    "Transfer",
    "WrongCode",
]
