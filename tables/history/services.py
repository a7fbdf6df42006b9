"""Links to one finished round."""

import secrets

from tables.models import Bet


def make(bet: Bet) -> None:
    """Asking again keeps the link; after `take_back` it makes a new one."""
    Bet.objects.to_share().filter(pk=bet.pk, share_token="").update(
        share_token=secrets.token_urlsafe(18)
    )


def take_back(bet: Bet) -> None:
    Bet.objects.filter(pk=bet.pk).update(share_token="")
