"""Events that blackjack_site/metrics.py counts."""

from django.dispatch import Signal

round_finished = Signal()  # Once it is committed.
write_conflict = Signal()
