"""A finished round as the steps of its page: one for each card and move."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.engine import Card, Game, Hand
from tables.engine.moves import Played
from tables.engine.steps import Step, steps
from tables.engine.visible import VisibleHand, VisibleSeat, VisibleState
from tables.felt import wording


class StepView(NamedTuple):
    who: str
    what: str
    card: Card | None
    drawn: bool  # The card came off the deck in this step.
    state: VisibleState


def step_views(engine: Game, names: Sequence[str]) -> Iterator[StepView]:
    dealer, hole_down = wording.dealer_name(engine.rules), engine.rules.has_hole_card
    log = list(steps(engine))
    for before, step, after in zip([log[0], *log], log, [*log[1:], None], strict=False):
        entry = step.entry
        if entry.seat is None:
            who, active = dealer, step.dealer
        else:
            who = wording.hand_name(names[entry.seat], entry.hand, len(before.seats[entry.seat]))
            active = step.seats[entry.seat][entry.hand]
        state = _visible(step, active, hole_down)
        if isinstance(entry, Played):
            yield StepView(who, str(wording.MOVES[entry.move]), None, False, state)
        else:
            down = entry.seat is None and state.dealer.cards[-1] is None
            yield StepView(who, _("face down") if down else "", entry.card, True, state)
        if hole_down and (after is None or len(after.dealer.cards) > 2):
            hole_down = False
            state = _visible(step, step.dealer, hole_down)
            yield StepView(dealer, _("turns over"), step.dealer.cards[1], False, state)
    yield StepView(_("Result"), "", None, False, engine.show_cards())


def _visible(step: Step, active: Hand, hole_down: bool) -> VisibleState:
    seats = tuple(
        VisibleSeat(
            tuple(VisibleHand.of(hand, active=hand is active) for hand in hands), 0, 0, None
        )
        for hands in step.seats
    )
    dealer = VisibleHand.of(step.dealer, hide_hole=hole_down)
    return VisibleState(dealer, seats, None, frozenset(), False)
