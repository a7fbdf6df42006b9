"""What holds under any valid rules, with any seats, deck and moves."""

from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tables.engine import Deck, Game, IllegalMove, Move
from tables.engine.cards import NEW_DECK

from .random_rules import valid_rules


@st.composite
def deals(draw):
    """Rules, a whole shoe and bets. Some values may come first, as pairs and aces are rare."""
    rules = draw(valid_rules())
    deck = Deck.seeded(str(draw(st.integers(0, 2**32))), "", rules.decks)
    cards = [deck.deal_card() for _ in range(52 * rules.decks)]
    first = draw(st.sets(st.integers(2, 11), max_size=3))
    cards.sort(key=lambda card: card.value not in first)
    seats = draw(st.integers(1, rules.max_seats))
    return rules, cards, [50 * draw(st.integers(1, 1000)) for _ in range(seats)]


def start(deal):
    rules, cards, bets = deal
    return Game(rules, Deck(cards), bets)


def turns(game, data):
    """Yields each legal move just before it is played."""
    while not game.finished:
        move = data.draw(st.sampled_from(sorted(game.legal_moves())))
        yield move
        game.play(move)


def total(cards, rules):
    """A hand's points, worked out in another way than the engine's."""
    aces = sum(card.rank == "A" for card in cards)
    low = sum(card.value for card in cards) - 10 * aces
    if not rules.is_blackjack:
        return low + 10 * aces
    return low + 10 if aces and low <= 11 else low


@given(deals(), st.data())
def test_every_card_dealt_lies_in_one_hand_and_counts_right(deal, data):
    rules, cards, _ = deal
    game = start(deal)
    list(turns(game, data))
    hands = [hand for player in (*game.players, game.dealer) for hand in player.hands]
    held = Counter(card for hand in hands for card in hand.cards)
    assert held == Counter(cards[: held.total()])
    assert [hand.value for hand in hands] == [total(hand.cards, rules) for hand in hands]
    assert all(len(player.hands) <= rules.max_hands for player in game.players)


@settings(max_examples=300)
@given(deals())
def test_the_deck_outlasts_a_full_table_that_splits_and_hits_all_it_can(deal):
    rules, cards, _ = deal
    game = Game(rules, Deck(cards), [50] * rules.max_seats)
    while not game.finished:
        game.play(next(m for m in ("decline", "split", "hit") if m in game.legal_moves()))
    for player, most in [*((player, 30) for player in game.players), (game.dealer, 26)]:
        for hand in player.hands:  # The limit on seats rests on these bounds, with aces as 1.
            assert sum(1 if card.rank == "A" else card.value for card in hand.cards) <= most


@given(deals(), st.data())
def test_an_illegal_move_changes_nothing(deal, data):
    game, twin = start(deal), start(deal)

    def try_every_illegal_move():
        for move in sorted({*Move, "deal", ""} - game.legal_moves()):
            with pytest.raises(IllegalMove):
                game.play(move)
        assert (game.show_cards(), game.log) == (twin.show_cards(), twin.log)

    for move in turns(game, data):
        try_every_illegal_move()
        twin.play(move)
    try_every_illegal_move()


@settings(max_examples=300)
@given(deals(), st.data())
def test_stakes_and_payouts_match_the_net_to_the_cent(deal, data):
    rules, _, bets = deal
    game, paid = start(deal), list(bets)
    for move in turns(game, data):
        assert all(player.net is None for player in game.players)
        paid[game.turn] += move.cost(bets[game.turn])

    bank = total(game.dealer.hand.cards, rules)
    bank_natural = rules.is_blackjack and bank == 21 and len(game.dealer.hand.cards) == 2

    def returned(hand, unsplit):
        """What comes back for each cent staked."""
        points = total(hand.cards, rules)
        if hand.surrendered:
            return Fraction(1, 2)
        if rules.is_blackjack and unsplit and points == 21 and len(hand.cards) == 2:
            return 1 if bank_natural else 1 + rules.blackjack_pays
        if points > 21 or bank_natural or points < bank <= 21:
            return 0
        return 2 if points != bank else 0 if rules.dealer_wins_ties else 1

    for player, staked in zip(game.players, paid, strict=True):
        payout = sum(hand.stake * returned(hand, len(player.hands) == 1) for hand in player.hands)
        payout += 3 * player.insurance * bank_natural
        assert (player.staked, player.net) == (staked, payout - staked)
        assert type(player.net) is int


@given(deals(), st.data())
def test_the_dealer_draws_by_the_rule_and_only_with_a_hand_to_beat(deal, data):
    rules = deal[0]
    game = start(deal)
    list(turns(game, data))
    cards, dealt = game.dealer.hand.cards, 2 if rules.has_hole_card else 1

    def must_draw(cards):
        soft_17 = sum(1 if c.rank == "A" else c.value for c in cards) == 7 < total(cards, rules)
        return total(cards, rules) < rules.dealer_stands_on or (
            rules.dealer_hits_soft_17 and soft_17
        )

    hands = [hand for player in game.players for hand in player.hands]
    if all(hand.bust or hand.surrendered or hand.blackjack for hand in hands):
        depends_on_blackjack = any(hand.blackjack for hand in hands) or any(
            player.insurance for player in game.players
        )
        looks = rules.no_hole_card and cards[0].value >= 10 and depends_on_blackjack
        assert len(cards) == dealt + looks
    else:
        assert all(must_draw(cards[:count]) for count in range(dealt, len(cards)))
        assert not must_draw(cards)


@given(deals().filter(lambda deal: deal[0].has_hole_card), st.sampled_from(NEW_DECK), st.data())
def test_the_visible_state_tells_nothing_of_the_hole_card(deal, other_card, data):
    rules, cards, bets = deal
    hole = 2 * len(bets) + 1
    game = start(deal)
    twin = start((rules, [*cards[:hole], other_card, *cards[hole + 1 :]], bets))
    for move in turns(game, data):
        assert game.show_cards().dealer.cards == (cards[len(bets)], None)
        if not twin.finished:  # The other card may have given the dealer a blackjack.
            assert game.show_cards() == twin.show_cards()
            twin.play(move)
    assert game.show_cards().dealer.cards[1] == cards[hole]
