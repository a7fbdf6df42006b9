"""The four built-in bots, with the engine alone."""

import dataclasses
import random

import pytest
from hypothesis import given, settings

from tables.bots import View
from tables.bots.built_in import BUILT_IN
from tables.bots.view import view_of_turn
from tables.coach.counting import has_count
from tables.coach.strategy import basic_strategy
from tables.engine import PRESETS, Card, Deck, Game, Move
from tables.engine.rules import BET_STEP
from tables.engine.shoe import cards_shown
from tables.models import HouseRules
from tests.engine.random_rules import valid_rules

BET = 500


def before_deal(rules, balance=100 * BET, seen=()):
    return View(rules=rules, min_bet=BET, max_bet=6 * BET, balance=balance, seen=seen)


def cards(codes):
    return tuple(map(Card.from_code, codes.split()))


def turns(rules, bot, rounds):
    """Plays at a full table, at times short of money. Yields each view, its move and the hand."""
    for number in range(rounds):
        deck = Deck.seeded("seed", str(number), rules.decks, pack=rules.pack)
        game = Game(rules, deck, bets=[BET] * rules.max_seats)
        while not game.finished:
            view = view_of_turn(before_deal(rules, [0, BET // 2, 9 * BET][number % 3]), game, BET)
            hand, move = game.players[game.turn].hand, bot.move(view)
            game.play(move)
            yield view, move, hand


def check_all_bots(rules, strategy, rounds):
    bots = {name: kind(strategy) for name, kind in BUILT_IN.items()}
    for name, bot in bots.items():
        for view, move, hand in turns(rules, bot, rounds):
            assert move in view.moves
            assert move.cost(BET) <= view.balance
            assert not (name == "cautious" and hand.bust)
            if name == "counter" and not has_count(rules):
                assert move == bots["chart"].move(view)
                assert bot.bet(view) == bots["chart"].bet(view)


@pytest.fixture
def shoe(games):
    return HouseRules.objects.get(slug="shoe")


@pytest.mark.parametrize("slug", PRESETS)
def test_moves_are_legal_and_cautious_never_busts_in_every_preset(games, slug):
    game = HouseRules.objects.get(slug=slug)
    check_all_bots(game.rules, game.strategy, rounds=24)


@settings(max_examples=8, deadline=None, derandomize=True)
@given(valid_rules())
def test_the_same_holds_under_any_rules(rules):
    check_all_bots(rules, basic_strategy(rules), rounds=9)


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_bet_keeps_to_the_limits_the_step_and_the_balance(shoe, name):
    chance = random.Random(name)
    for _ in range(200):
        seen = cards("2S 3H 4D 5C 6S") * chance.randrange(20)
        view = before_deal(shoe.rules, chance.randrange(BET, 9 * BET), seen)
        bet = BUILT_IN[name](shoe.strategy, chance.randrange(8 * BET)).bet(view)
        assert view.min_bet <= bet <= min(view.max_bet, view.balance)
        assert bet % BET_STEP == 0


def test_the_counter_bets_more_and_insures_when_the_count_is_high(shoe):
    counter, chart = (BUILT_IN[name](shoe.strategy) for name in ("counter", "chart"))
    high = before_deal(shoe.rules, seen=cards("2S 3H 4D 5C 6S") * 6)
    assert (counter.bet(high), chart.bet(high)) == (5 * BET, BET)
    assert counter.bet(before_deal(shoe.rules, seen=cards("TS KH"))) == BET
    game = Game(shoe.rules, Deck.stacked("TS AH 9D 7C"), bets=[BET])
    view = view_of_turn(high, game, BET)
    assert (counter.move(view), chart.move(view)) == (Move.INSURE, Move.DECLINE)


@pytest.mark.parametrize(("second", "move"), [("6D", Move.HIT), ("7D", Move.STAND)])
def test_the_dealer_bot_draws_to_17_whatever_the_upcard(shoe, second, move):
    game = Game(shoe.rules, Deck.stacked(f"TS 6H {second} 7C"), bets=[BET])
    view = view_of_turn(before_deal(shoe.rules), game, BET)
    assert BUILT_IN["dealer"](shoe.strategy).move(view) == move


@pytest.mark.parametrize("name", BUILT_IN)
def test_two_hidden_decks_give_the_same_view_and_move(shoe, name):
    shown = "TS 5D TH 6D 4C"
    views = []
    for hidden in ("6S 5S 5H", "KS KH KD"):  # The hole card, and the next two.
        game = Game(shoe.rules, Deck.stacked(f"{shown} {hidden}"), bets=[BET, BET])
        assert cards_shown(game) == list(cards(shown))
        views.append(view_of_turn(before_deal(shoe.rules), game, BET))
    assert views[0] == views[1]
    assert views[0].seen == cards("5D 4C")
    assert len({BUILT_IN[name](shoe.strategy).move(view) for view in views}) == 1
    with pytest.raises(dataclasses.FrozenInstanceError):
        views[0].total = 21


def test_discards_that_are_shuffled_back_in_mid_round_are_no_longer_seen(shoe):
    game = Game(shoe.rules, Deck.stacked("TS 5D TH 6D 4C 6S"), bets=[BET, BET])
    nearly_all = cards("2S") * (shoe.rules.shoe_size - 3)
    view = view_of_turn(before_deal(shoe.rules, seen=nearly_all), game, BET)
    assert view.seen == cards("5D 4C")
