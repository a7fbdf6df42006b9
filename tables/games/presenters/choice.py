"""Which game someone is likeliest to mean."""

from collections.abc import Sequence

from django.utils.translation import get_language

from tables.models import HouseRules, Player


def default_game(games: Sequence[HouseRules]) -> HouseRules | None:
    """The game for someone who has not chosen: classic, another blackjack game, or any."""
    return min(
        games, key=lambda game: (game.slug != "classic", not game.rules.is_blackjack), default=None
    )


def latest_game(player: Player) -> HouseRules | None:
    """The game of the player's open round, or else of their last finished one."""
    bets = player.bets.filter(match=None).select_related("game")
    bet = bets.in_play().order_by("-pk").first() or bets.finished().order_by("-number").first()
    return bet.game if bet else None


def main_games(games: Sequence[HouseRules]) -> list[HouseRules]:
    """The game that "Blackjack" means and the one that "17+4" means. In German, 17+4 is first."""
    blackjack = [game for game in games if game.rules.is_blackjack]
    german = [game for game in games if not game.rules.is_blackjack]
    found = [
        min(family, key=lambda game: game.slug not in ("casino", "17-und-4"))
        for family in (blackjack, german)
        if family
    ]
    return found[::-1] if get_language() == "de" else found


def usual_game(player: Player | None) -> HouseRules | None:
    """The game that the player last played, or else the first main game, if there is one."""
    if player and (latest := latest_game(player)) and not latest.retired:
        return latest
    return next(iter(main_games(list(HouseRules.objects.offered()))), None)
