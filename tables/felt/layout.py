"""The cards on the felt, as one player sees them. Made from the engine's visible state alone."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from tables.coach.review import Situation
from tables.core.money import format_money
from tables.engine import Card, Rules
from tables.engine.hand import Outcome
from tables.engine.visible import VisibleHand, VisibleSeat, VisibleState

from . import wording
from .advice import Hint
from .chips import StackedChip, chip_stack


class Slot(NamedTuple):
    card: Card | None  # None lies face down.
    total: str  # The hand's, up to this card. The browser shows it while it deals.


class HandView(NamedTuple):
    name: str
    slots: tuple[Slot, ...]
    total: str
    bust: bool
    active: bool
    stake: int
    chips: tuple[StackedChip, ...]
    winnings: tuple[StackedChip, ...]
    net: int | None
    outcome: str
    result: str  # For styles and scripts: won, lost, push or blackjack, once the round is over.

    @classmethod
    def of(cls, rules: Rules, hand: VisibleHand, name: str) -> "HandView":
        return cls(
            name=name,
            slots=_slots(rules, hand, get_language()),
            total=wording.total(hand),
            bust=hand.value > 21,
            active=hand.active,
            stake=hand.stake,
            chips=chip_stack(hand.stake),
            winnings=chip_stack(max(hand.net or 0, 0)),
            net=hand.net,
            outcome=wording.outcome_label(hand.outcome) if hand.outcome else "",
            result=_result_word(hand),
        )


@lru_cache(maxsize=1024)  # Each viewer of a table sees the same hands.
def _slots(rules: Rules, hand: VisibleHand, _language: str) -> tuple[Slot, ...]:
    so_far, slots = rules.hand(), []
    so_far.from_split = not hand.blackjack  # A 21 of two split cards is no blackjack.
    for card in hand.cards:
        if card:
            so_far.add_card(card)
        slots.append(Slot(card, wording.total(VisibleHand.of(so_far))))
    return tuple(slots)


def _result_word(hand: VisibleHand) -> str:
    if hand.net is None:
        return ""
    if hand.outcome == Outcome.BLACKJACK:
        return "blackjack"
    return "won" if hand.net > 0 else "lost" if hand.net < 0 else "push"


class SeatView(NamedTuple):
    name: str
    hands: tuple[HandView, ...]
    insurance: int
    net: int | None

    @property
    def staked(self) -> int:
        return self.insurance + sum(hand.stake for hand in self.hands)


class OtherSeat(NamedTuple):
    position: int
    name: str
    seat: SeatView | None  # With the cards of the round on show.
    to_move: bool = False
    next_bet: int = 0
    place: str = ""  # Where on the arc of a wide table: see `around_the_viewer`.
    computer: str = ""  # The bot, if this is a computer player.
    is_bot: bool = False  # A bot account.
    emoji: str = ""  # A computer player's reaction to the finished round,
    words: str = ""  # and the same in words.

    @property
    def next_chips(self) -> tuple[StackedChip, ...]:
        return chip_stack(self.next_bet)


def around_the_viewer(others: list[OtherSeat], own_position: int) -> list[OtherSeat]:
    """The viewer sits in the middle, and play goes round the table to the left.

    Each side has three places. A seventh player, whom only an onlooker sees, takes the middle.
    """
    in_turn = sorted(others, key=lambda other: (other.position < own_position, other.position))
    on_the_left = min(3, (len(others) + 1) // 2)
    on_the_right = min(3, len(others) // 2)
    places = [f"left-{step + 1}" for step in range(on_the_left)]
    places += [f"right-{step}" for step in range(on_the_right, 0, -1)]
    if len(others) > len(places):
        places.insert(0, "middle")
    place_of = dict(zip((other.position for other in in_turn), places, strict=False))
    return [other._replace(place=place_of.get(other.position, "")) for other in others]


class Result(NamedTuple):
    net: int
    headline: str
    why: str


@dataclass
class Felt:
    dealer_name: str
    motto: tuple[str, ...]
    dealer: HandView | None = None
    own: SeatView | None = None
    own_position: int = 0
    other_seats: list[OtherSeat] = field(default_factory=list)
    empty_spot: bool = True  # Where the viewer's first hand will lie.
    placed_bet: tuple[StackedChip, ...] = ()  # It lies on that spot until the deal.

    # Between the dealer and the seats:
    notice: str = ""
    timed_out: bool = False
    bet_timed_out: bool = False
    hint: Hint | None = None
    result: Result | None = None
    insurance_cost: int = 0
    insurance_lost: int = 0
    insurance_open: int = 0  # With no hole card, it is settled at the end.
    invitation: bool = False
    new_host: str = ""
    password_offer: bool = False
    correction: str = ""

    @property
    def crowded(self) -> bool:
        """Whether a small screen has to save room."""
        return bool(self.other_seats or self.hint or (self.own and len(self.own.hands) > 1))


def lay_out(
    rules: Rules,
    state: VisibleState | None,
    names: Sequence[str],
    own: int | None,
    *,
    onlooker: bool = False,
) -> Felt:
    """Lays the visible cards out for one viewer.

    `names` has one entry per seat, and `own` is the viewer's seat, if they have one. For an
    `onlooker` that seat is someone else's, so the result does not say "you".
    """
    felt = Felt(wording.dealer_name(rules), _lettering(rules))
    if state is None:
        return felt
    felt.dealer = HandView.of(rules, state.dealer, felt.dealer_name)
    for index, (seat, name) in enumerate(zip(state.seats, names, strict=True)):
        hands = tuple(
            HandView.of(rules, hand, wording.hand_name(name, number, len(seat.hands)))
            for number, hand in enumerate(seat.hands)
        )
        view = SeatView(name, hands, seat.insurance, seat.net)
        if index == own:
            felt.own, felt.own_position = view, index
            felt.result = _result(rules, seat, state.dealer, name if onlooker else "")
        else:
            felt.other_seats.append(OtherSeat(index, name, view))
    felt.other_seats = around_the_viewer(felt.other_seats, felt.own_position)
    return felt


def _lettering(rules: Rules) -> tuple[str, ...]:
    lines = wording.headline_rules(rules)
    if rules.insurance:
        lines.append(_("Insurance pays 2:1"))
    return tuple(lines[:3])  # The felt has three arcs.


def lay_out_situation(situation: Situation) -> Felt:
    """One hand against an upcard, with no round behind it."""
    rules = situation.rules
    dealer = VisibleHand.of(rules.hand([situation.upcard]))
    if rules.has_hole_card:
        dealer = dealer._replace(cards=(*dealer.cards, None))
    seat = VisibleSeat((VisibleHand.of(rules.hand(situation.cards), active=True),), 0, 0, None)
    return lay_out(rules, VisibleState(dealer, (seat,), 0, situation.options, False), [_("You")], 0)


def _headline(seat: VisibleSeat, name: str) -> str:
    outcome, net = seat.hands[0].outcome, seat.net or 0
    if net > 0 and outcome == Outcome.BLACKJACK:
        return (
            _("Blackjack! %(name)s wins %(amount)s") if name else _("Blackjack! You win %(amount)s")
        )
    if net > 0:
        return _("%(name)s wins %(amount)s") if name else _("You win %(amount)s")
    if net < 0:
        return _("%(name)s loses %(amount)s") if name else _("You lose %(amount)s")
    if outcome == Outcome.PUSH:
        return _("Push")
    return _("%(name)s breaks even") if name else _("You break even")


def _result(rules: Rules, seat: VisibleSeat, dealer: VisibleHand, name: str) -> Result | None:
    """A finished seat's result in words. With no `name`, it says "you"."""
    if seat.net is None:
        return None
    first = seat.hands[0]
    # Split hands each carry their own result, so here the dealer's side is enough.
    standing = [hand for hand in seat.hands if hand.value <= 21] or [first]
    reasons = [wording.why_dealer_stopped(rules, standing[0], dealer)]
    if len(seat.hands) == 1 or dealer.value > 21:
        reasons.append(wording.why(rules, standing[0], dealer, yours=not name))
    if seat.insurance:
        text = (
            _("Insurance wins %(amount)s.")
            if seat.insurance_net > 0
            else _("Insurance loses %(amount)s.")
        )
        reasons.append(text % {"amount": format_money(abs(seat.insurance_net), short=True)})
    amount = format_money(abs(seat.net), short=True)
    return Result(
        seat.net,
        _headline(seat, name) % {"amount": amount, "name": name},
        " ".join(reasons).strip(),
    )
