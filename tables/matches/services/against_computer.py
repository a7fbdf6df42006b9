"""A match against the computer: a table match for one person, which starts as it is opened."""

from django.db import transaction

from tables.core.locking import lock_open_account, retry_on_conflict
from tables.games.services import house_rules, strategies
from tables.models import HouseRules, Match, Player
from tables.models.matches import CHIP

from . import lifecycle

ROUNDS = 10
FEWEST_BETS = 20  # The chips pay for at least this many minimum bets.


@retry_on_conflict
def start(player: Player, game: HouseRules, level: str = "", receipt_key: str = "") -> Match:
    """Starts one, or returns the one that the player has under way in this game.

    Without a `level`, it has that of their last one.
    """
    earlier = Match.objects.filter(host=player, game=game).exclude(level="").order_by("-opened_at")
    strategies.prepare(game)
    with transaction.atomic():
        house_rules.lock_game(game)
        lock_open_account(player)  # Of two taps at once, the second then finds the first's match.
        last = earlier.first()
        if last and not (last.ended_at or last.overdue):
            return last
        match = lifecycle.open_match(
            player,
            game.pk,
            mode=Match.Mode.TABLE,
            rounds=ROUNDS,
            starting_balance=max(lifecycle.USUAL_CHIPS * CHIP, FEWEST_BETS * game.min_bet),
            hours=lifecycle.MOST_HOURS,
            level=level or (last.level if last else Match.Level.MEDIUM),
            receipt_key=receipt_key,
        )
        lifecycle.start(match.pk, player)
    return match
