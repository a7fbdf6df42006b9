"""A game's rules and words, explained to someone who has never played."""

from collections.abc import Collection
from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.engine import Move, Rules
from tables.felt import wording


class ExplainedMove(NamedTuple):
    move: Move
    label: str
    caption: str  # It fits on the button.
    meaning: str


class CardValue(NamedTuple):
    cards: list[str]
    points: str


def explain_moves(moves: Collection[Move]) -> list[ExplainedMove]:
    words = {
        Move.HIT: (_("take a card"), _("Take another card.")),
        Move.STAND: (_("no more cards"), _("Keep what you have, and end your turn.")),
        Move.DOUBLE: (_("twice the bet"), _("Double your bet, and take exactly one more card.")),
        Move.SPLIT: (
            _("make two hands"),
            _("Play two cards of the same value as two hands, with a second bet."),
        ),
        Move.SURRENDER: (_("get half back"), _("Give up at once, and get half your bet back.")),
        Move.INSURE: (
            _("a side bet"),
            _("Bet half as much again that the dealer’s ace makes a blackjack. It pays 2:1."),
        ),
        Move.DECLINE: (_("just play on"), ""),
    }
    return [
        ExplainedMove(move, str(wording.MOVES[move]), *words[move])
        for move in Move
        if move in moves
    ]


def explain_rules(rules: Rules) -> dict[str, str]:
    """One short paragraph for each topic, true for these rules."""
    dealer = _(
        "%(Dealer)s plays after you and has no choice: draw below %(total)d, stop from there on."
    )
    if rules.dealer_hits_soft_17:
        dealer += " " + _("Only a soft 17 gets one more card.")
    texts = {
        "aim": _(
            "You play against %(dealer)s. Get closer to 21 without going over: "
            "more than 21 is “bust”, and loses at once."
        ),
        "bet": _("Your bet is what you play for. Win, and you get as much again."),
        "values": _("A jack counts 2, a queen 3, a king 4, and the others their number.")
        if rules.pack == "skat"
        else _("Jack, queen and king count 10, and the others their number."),
        "ace": _ace(rules),
        "dealer": dealer,
        "tie": _("With equal totals, %(dealer)s wins.")
        if rules.dealer_wins_ties
        else _("Equal totals are a “push”: your bet comes back."),
        "blackjack": _(
            "An ace and a card worth 10 as the first two are a “blackjack”, the best hand. "
            "It pays %(wins)d:%(staked)d, so you win €%(wins)d for each €%(staked)d that you bet."
        )
        if rules.has_naturals
        else "",
    }
    words = wording.dealer_words(rules) | {
        "total": rules.dealer_stands_on,
        "wins": rules.blackjack_pays.numerator,
        "staked": rules.blackjack_pays.denominator,
    }
    return {topic: text % words for topic, text in texts.items()}


def _ace(rules: Rules) -> str:
    if rules.has_soft_aces:
        return _(
            "An ace counts 11, or 1 if 11 would be too much. "
            "While it counts 11, the hand is “soft”. Any other hand is “hard”."
        )
    if rules.pack == "skat":
        return _("An ace counts 11, but two aces alone count 21.")
    return _("An ace always counts 11, so two aces are too many.")


def card_values(rules: Rules) -> list[CardValue]:
    ace = CardValue(["AS"], _("1 or 11") if rules.has_soft_aces else "11")
    if rules.pack == "skat":
        return [CardValue(["7H", "TC"], "7–10"), CardValue(["JD", "QS", "KH"], "2, 3, 4"), ace]
    return [CardValue(["2H", "TC"], "2–10"), CardValue(["JD", "QS", "KH"], "10"), ace]
