"""What a player shows to others: a link to one round, and a place on the leaderboards."""

import secrets

from tables.models import Bet, Player


def make_round_link(bet: Bet) -> None:
    """Gives the round a link, unless it has one."""
    Bet.objects.to_share().filter(pk=bet.pk, share_token="").update(
        share_token=secrets.token_urlsafe(18)
    )


def take_back_round_link(bet: Bet) -> None:
    Bet.objects.filter(pk=bet.pk).update(share_token="")


def set_ranked(player: Player, ranked: bool) -> None:
    Player.objects.filter(pk=player.pk).update(ranked=ranked)
