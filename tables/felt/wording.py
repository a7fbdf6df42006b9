"""The game in words: cards, moves, rules and results, in the active language."""

from typing import assert_never

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext, pgettext_lazy
from django_stubs_ext import StrOrPromise

from tables.core.money import format_money
from tables.engine import Card, Move, Rules
from tables.engine.hand import Outcome
from tables.engine.visible import VisibleHand
from tables.models import HouseRules

RANKS = {
    "A": gettext_lazy("Ace"),
    "2": gettext_lazy("Two"),
    "3": gettext_lazy("Three"),
    "4": gettext_lazy("Four"),
    "5": gettext_lazy("Five"),
    "6": gettext_lazy("Six"),
    "7": gettext_lazy("Seven"),
    "8": gettext_lazy("Eight"),
    "9": gettext_lazy("Nine"),
    "T": gettext_lazy("Ten"),
    "J": gettext_lazy("Jack"),
    "Q": gettext_lazy("Queen"),
    "K": gettext_lazy("King"),
}
SUITS = {
    "S": gettext_lazy("spades"),
    "H": gettext_lazy("hearts"),
    "D": gettext_lazy("diamonds"),
    "C": gettext_lazy("clubs"),
}
INDICES = {
    "T": "10",
    "J": pgettext_lazy("letter on a jack", "J"),
    "Q": pgettext_lazy("letter on a queen", "Q"),
}
MOVES: dict[str, StrOrPromise] = {
    Move.HIT: pgettext_lazy("move", "Hit"),
    Move.STAND: pgettext_lazy("move", "Stand"),
    Move.DOUBLE: pgettext_lazy("move", "Double"),
    Move.SPLIT: pgettext_lazy("move", "Split"),
    Move.SURRENDER: pgettext_lazy("move", "Surrender"),
    Move.INSURE: pgettext_lazy("move", "Insure"),
    Move.DECLINE: pgettext_lazy("move", "No insurance"),
}


def card_name(card: Card) -> str:
    return _("%(rank)s of %(suit)s") % {"rank": RANKS[card.rank], "suit": SUITS[card.suit]}


def card_index(rank: str) -> str:
    """What is printed in a card's corner."""
    return str(INDICES.get(rank, rank))


def chart_letters() -> dict[Move, str]:
    moves = (Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT, Move.SURRENDER)
    letters = pgettext("chart letters for hit, stand, double, split, surrender", "HSDPR")
    return dict(zip(moves, letters, strict=True))


def dealer_name(rules: Rules) -> str:
    return _("Dealer") if rules.is_blackjack else _("Bank")


def hand_name(name: str, index: int, hands: int) -> str:
    if hands == 1:
        return name
    return _("%(name)s, hand %(number)d") % {"name": name, "number": index + 1}


def total(hand: VisibleHand) -> str:
    if hand.blackjack:
        return _("Blackjack")
    if hand.soft and hand.value < 21 and len(hand.cards) > 1 and None not in hand.cards:
        return _("soft %(total)d") % {"total": hand.value}
    return str(hand.value)


def dealer_words(rules: Rules) -> dict[str, str]:
    if rules.is_blackjack:
        return {"Dealer": _("The dealer"), "dealer": _("the dealer")}
    return {"Dealer": _("The bank"), "dealer": _("the bank")}


def limits(game: HouseRules) -> str:
    low, high = (format_money(limit, short=True) for limit in (game.min_bet, game.max_bet))
    if game.min_bet == game.max_bet:
        return _("always %(bet)s") % {"bet": low}
    return _("%(low)s to %(high)s") % {"low": low, "high": high}


def moves_on_offer(rules: Rules) -> list[Move]:
    offered = {
        Move.HIT: True,
        Move.STAND: True,
        Move.DOUBLE: rules.double != "none",
        Move.SPLIT: rules.max_hands > 1,
        Move.SURRENDER: rules.surrender,
        Move.INSURE: rules.insurance,
    }
    return [move for move in offered if offered[move]]


def headline_rules(rules: Rules) -> list[str]:
    """What is printed on the felt."""
    words = dealer_words(rules) | {
        "total": rules.dealer_stands_on,
        "odds": f"{rules.blackjack_pays.numerator}:{rules.blackjack_pays.denominator}",
    }
    lines = [
        _("Blackjack pays %(odds)s") if rules.has_naturals else _("An ace always counts 11"),
        _("%(Dealer)s hits soft 17 and stands on hard 17")
        if rules.dealer_hits_soft_17
        else _("%(Dealer)s stands on %(total)d"),
    ]
    if rules.pack == "skat":
        lines[0] = _("Jack 2, queen 3, king 4")
    if rules.dealer_wins_ties:
        lines.append(_("A tie goes to %(dealer)s"))
    return [line % words for line in lines]


def all_rules(rules: Rules) -> list[str]:
    lines = headline_rules(rules)
    if not rules.dealer_wins_ties:
        lines.append(_("A tie returns the bet"))
    if rules.pack == "skat":
        lines.append(_("An ace counts 11, but two alone count 21"))
        lines.append(_("A Skat pack of 32 cards, from the 7 up"))
    if rules.no_hole_card:
        lines.append(_("No hole card: a dealer’s blackjack also takes doubles and splits"))
    doubles = {
        "any": _("Double on any two cards"),
        "9-11": _("Double on hard 9 to 11"),
        "10-11": _("Double on hard 10 and 11"),
    }
    if rules.double in doubles:
        lines.append(doubles[rules.double])
    if rules.max_hands > 1:
        lines.append(
            _("Split to %(hands)d hands; split aces get one card") % {"hands": rules.max_hands}
        )
        if rules.resplit_aces:
            lines.append(_("Aces can be split again"))
        if rules.double in doubles:
            after = rules.double_after_split
            lines.append(_("Double after a split") if after else _("No double after a split"))
    if rules.surrender and rules.no_hole_card:
        lines.append(_("Surrender returns half the bet, but not against an ace"))
    elif rules.surrender:
        lines.append(_("Late surrender returns half the bet"))
    if rules.insurance:
        lines.append(_("Insurance pays 2:1"))
    return [*lines, _decks(rules)]


def _decks(rules: Rules) -> str:
    if rules.has_shoe:
        text = ngettext(
            "%(decks)d deck, shuffled once %(percent)d%% of it is dealt",
            "A shoe of %(decks)d decks, shuffled once %(percent)d%% of it is dealt",
            rules.decks,
        )
    else:
        text = ngettext(
            "%(decks)d deck, shuffled for every round",
            "%(decks)d decks, shuffled for every round",
            rules.decks,
        )
    return text % {"decks": rules.decks, "percent": rules.penetration}


def outcome_label(outcome: Outcome) -> str:
    match outcome:
        case Outcome.BLACKJACK | Outcome.HIGHER | Outcome.DEALER_BUST:
            return _("Won")
        case Outcome.PUSH:
            return _("Push")
        case Outcome.BUST:
            return _("Bust")
        case Outcome.SURRENDERED:
            return pgettext("outcome", "Surrendered")
        case Outcome.LOWER | Outcome.TIE_LOST | Outcome.DEALER_BLACKJACK:
            return _("Lost")
        case _:
            assert_never(outcome)


def why(rules: Rules, hand: VisibleHand, dealer: VisibleHand, *, yours: bool = True) -> str:
    """Why a finished hand won, lost or pushed."""
    assert hand.outcome
    match hand.outcome:
        case Outcome.BLACKJACK:
            text = _("Blackjack pays %(odds)s.")
        case Outcome.HIGHER:
            text = _("Your %(own)d beats %(theirs)d.") if yours else _("%(own)d beats %(theirs)d.")
        case Outcome.LOWER:
            text = (
                _("Your %(own)d loses to %(theirs)d.")
                if yours
                else _("%(own)d loses to %(theirs)d.")
            )
        case Outcome.DEALER_BUST:
            text = _("%(Dealer)s is bust with %(theirs)d.")
        case Outcome.PUSH if hand.blackjack:
            text = _("Two blackjacks push.")
        case Outcome.PUSH:
            text = _("Both have %(own)d: the bet comes back.")
        case Outcome.TIE_LOST:
            text = _("Both have %(own)d. A tie goes to %(dealer)s.")
        case Outcome.BUST if len(hand.cards) == 2:
            text = _("An ace always counts 11, so two are 22: bust.")
        case Outcome.BUST:
            text = _("%(own)d is over 21: bust.")
        case Outcome.DEALER_BLACKJACK:
            text = _("%(Dealer)s has blackjack.")
        case Outcome.SURRENDERED:
            text = _("Surrendering costs half the bet.")
        case _:
            assert_never(hand.outcome)
    odds = f"{rules.blackjack_pays.numerator}:{rules.blackjack_pays.denominator}"
    return text % (dealer_words(rules) | {"own": hand.value, "theirs": dealer.value, "odds": odds})


def why_dealer_stopped(rules: Rules, hand: VisibleHand, dealer: VisibleHand) -> str:
    """The rule behind the dealer's last decision, where it mattered to this hand."""
    if hand.outcome == Outcome.HIGHER:
        text, last = _("%(Dealer)s must stand on %(total)s."), dealer
    elif hand.outcome in (Outcome.DEALER_BUST, Outcome.LOWER, Outcome.PUSH, Outcome.TIE_LOST):
        before = [card for card in dealer.cards[:-1] if card]
        if len(before) < 2:
            return ""
        text = _("%(Dealer)s must draw on %(total)s.")
        last = VisibleHand.of(rules.hand(before))
    else:
        return ""
    return text % (dealer_words(rules) | {"total": total(last)})


def signed(number: float, places: int = 0) -> str:
    """A number with its sign, such as +3, −1.5 or 0."""
    rounded = round(number, places)
    sign = "+" if rounded > 0 else "−" if rounded < 0 else ""
    return sign + number_format(abs(rounded), places)
