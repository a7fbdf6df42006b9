"""Random runs of the services. To cover a new service, add a rule: the invariants check it."""

import itertools
import os
import random
import secrets
from collections import Counter
from functools import partial
from uuid import uuid4

import hypothesis
import pytest
from django.db import transaction
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tables.accounts.services import players
from tables.core import ledger
from tables.core.refusals import Code, Refused
from tables.core.sign_ups import create_player
from tables.engine import Move
from tables.matches.services import entries, lifecycle
from tables.models import Bet, Entry, HouseRules, Match, Round, Transfer
from tables.play.services import bets_and_moves, computer_seats, deadlines, shared_tables, sittings
from tables.play.services.table_state import TableState
from tables.upkeep.restore import call_off_shown_seeds
from tests import books
from tests.books import dump
from tests.clock import wait
from tests.helpers import balance
from tests.matches.helpers import open_short_match

SEED = os.environ.get("STATE_MACHINE_SEED")  # In CI, conftest.py draws a new one for each run.
PICKS = st.integers(0, 11)
AMOUNTS = st.sampled_from([500, 500, 500, 150, 60_00, 100_00, 525])
CHIPS = 60_00
MATCH_GAMES = ["all-moves", "all-moves", "european", "17-und-4"]


def pick(items, number):
    return items[number % len(items)]


class Site(RuleBasedStateMachine):
    def __init__(self, monkeypatch, seen):
        super().__init__()
        self.monkeypatch = monkeypatch
        self.seen = seen
        self.names = (f"Player {number}" for number in itertools.count())
        self.players = []
        self.sent = []
        self.checked = None
        self.savepoint = transaction.savepoint()

    def teardown(self):
        self.seen.update(Transfer.objects.values_list("kind", flat=True))
        self.seen["part-dealt"] += Round.objects.filter(state="finished").exclude(seen="").count()
        for match in Match.objects.exclude(started_at=None).exclude(ended_at=None):
            self.seen[match.mode, "cut short" if match.overdue else "played out"] += 1
        for entry in Entry.objects.exclude(account=None).select_related("match", "account"):
            self.seen[entry.match.mode, "removed"] += entry.removed
            self.seen["broke"] += entry.finished and not entry.account.balance
        self.seen["chips refunded"] += Bet.objects.filter(result="void").exclude(match=None).count()
        for bet in Bet.objects.exclude(computer="").exclude(result=""):
            where = "match" if bet.match_id else "shared" if bet.round.table.size > 1 else "alone"
            self.seen["computer", "void" if bet.result == "void" else where] += 1
        transaction.savepoint_rollback(self.savepoint)

    def send(self, service, *args, **kwargs):
        """A request either gets through, and can be resent later, or changes nothing."""
        request, before = partial(service, *args, **kwargs), dump()
        try:
            request()
        except Refused:
            assert dump() == before
        else:
            self.sent.append(request)

    def table(self, player, game):
        table = sittings.table_alone(player, pick(list(HouseRules.objects.reverse()), game))
        return TableState.load(table.pk)

    def move(self, state, move):
        player, round_ = state.bet_to_move.player, state.round
        self.send(bets_and_moves.make_move, state.table.pk, player, round_.pk, round_.step, move)

    @initialize(seed=st.integers(0, 2**32))
    def open_the_site(self, seed):
        wait(0, tick=False)  # Or a slow machine would let deadlines pass by itself.
        self.chance = random.Random(seed)  # Hypothesis's own choices seldom finish a match.
        self.computers_in_a_match = (number % 3 for number in itertools.count(seed + 1))
        seeds = (f"{seed:032x}{number:032x}" for number in itertools.count())
        self.monkeypatch.setattr(secrets, "token_hex", lambda size: next(seeds))
        # The casino's moves put further stakes on a bet, so they belong in the books' test.
        HouseRules.objects.create(
            name="All moves",
            slug="all-moves",
            double="any",
            max_hands=4,
            surrender=True,
            insurance=True,
            penetration=50,  # Of one deck, so that a short run comes to a shuffle.
        )
        self.admin = create_player("Admin")
        self.players = [create_player(next(self.names)) for _ in range(3)]
        self.open_a_shared_table(who=seed, game=seed)
        self.seat_computers_together(computers=1)
        self.seat_computers_alone(who=0, game=seed, computers=seed % 4)
        self.play_together([seed, seed + 1], amount=500, choices=[])
        for who in range(2):  # So that even a short run has something at stake.
            self.bet_and_play(who, game=seed + who, amount=500, choices=[])
        for mode in Match.Mode.values:
            self.play_in_a_match(mode, self.chance.choice([8, 8, 30]))
        for which in range(2):
            if self.chance.random() < 0.5 and Match.objects.open().exists():
                self.host_a_match(which, who=self.chance.randrange(3), act="remove")

    @rule(who=PICKS, game=PICKS, amount=AMOUNTS, choices=st.lists(PICKS, max_size=4))
    def bet_and_play(self, who, game, amount, choices):
        player = pick(self.players, who)
        state = self.table(player, game)
        self.send(
            bets_and_moves.place_bet, state.table.pk, player, state.round.pk, amount, f"seed {who}"
        )
        for choice in choices:
            state = TableState.load(state.table.pk)
            if state.bet_to_move:
                self.move(state, pick(sorted(state.engine.legal_moves()), choice))

    @precondition(lambda self: Bet.objects.in_play().exists())
    @rule(which=PICKS, move=st.sampled_from(Move))
    def try_any_move(self, which, move):
        bet = pick(list(Bet.objects.in_play().order_by("pk")), which)
        if (state := TableState.load(bet.round.table_id)).bet_to_move:
            self.move(state, move)

    @precondition(lambda self: self.sent)
    @rule(which=st.integers(0, 99))
    def resend(self, which):
        before = dump()
        with pytest.raises(Refused, match=Code.STALE):
            pick(self.sent, which)()
        assert dump() == before

    @rule(who=PICKS)
    def top_up(self, who):
        self.send(ledger.top_up, pick(self.players, who), uuid4())

    @rule(who=PICKS, amount=st.none() | st.integers(-150_00, 150_00))
    def adjust(self, who, amount):
        player = pick(self.players, who)
        amount = -balance(player) if amount is None else amount
        self.send(ledger.adjust, player, amount, reason="Test", author=self.admin, key=uuid4())

    @precondition(lambda self: self.sent)
    @rule(who=PICKS, game=PICKS)
    def leave(self, who, game):
        player = pick(self.players, who)
        sittings.leave(self.table(player, game).table.pk, player)

    @precondition(lambda self: Bet.objects.filter(player__in=self.players).exists())
    @rule(who=PICKS)
    def replace_a_player(self, who):
        player = self.players.pop(who % len(self.players))
        players.delete_player(player)
        assert balance(player) == 0
        assert not player.bets.in_play().filter(abandoned=False).exists()
        assert not player.entries.filter(match__ended_at=None, finished=False, removed=False)
        self.players.append(create_player(next(self.names)))

    @rule(who=PICKS)
    def suspend_for_a_moment(self, who):
        player = pick(self.players, who)
        players.set_suspended(player, True, author=self.admin)
        assert not player.entries.filter(match__ended_at=None, finished=False, removed=False)
        players.set_suspended(player, False, author=self.admin)

    @precondition(lambda self: Bet.objects.in_play().exists())
    @rule()
    def void_as_a_restore_does(self):
        call_off_shown_seeds()
        assert not Match.objects.hiding_play().exists()
        assert not Bet.objects.in_play().exists()

    def attempt(self, service, *args, at=None):
        """For what may be sent twice with no complaint."""
        before = dump()
        try:
            service((at or self.shared).pk, *args)
        except Refused:
            assert dump() == before

    @precondition(lambda self: not deadlines.load_and_settle(self.shared.pk).seats)
    @rule(who=PICKS, game=PICKS)
    def open_a_shared_table(self, who, game):
        game = pick(list(HouseRules.objects.all()), game)
        size = min(2 + who % 2, game.rules.max_seats)
        self.shared = shared_tables.open_table(pick(self.players, who), game.pk, size)
        self.attempt(shared_tables.sit_down, pick(self.players, who + 1))

    @rule(
        who=st.lists(PICKS, min_size=1, max_size=4),
        amount=AMOUNTS,
        choices=st.lists(PICKS, max_size=5),
    )
    def play_together(self, who, amount, choices):
        for player in (pick(self.players, number) for number in who):
            self.attempt(shared_tables.sit_down, player)
            round_id = deadlines.load_and_settle(self.shared.pk).round.pk
            self.send(bets_and_moves.place_bet, self.shared.pk, player, round_id, amount)
        for choice in choices:
            if (state := deadlines.load_and_settle(self.shared.pk)).bet_to_move:
                self.move(state, pick(sorted(state.engine.legal_moves()), choice))

    @rule(who=PICKS, act=st.sampled_from(["walk away", "walk away", "remove", "close"]))
    def get_up(self, who, act):
        player, seats = pick(self.players, who), deadlines.load_and_settle(self.shared.pk).seats
        if act == "remove" and seats:
            self.attempt(shared_tables.remove, player, seats[-1].pk)
        else:
            self.attempt(shared_tables.close if act == "close" else sittings.leave, player)

    @rule(who=PICKS, game=PICKS, computers=st.integers(0, 7))
    def seat_computers_alone(self, who, game, computers):
        player = pick(self.players, who)
        table = self.table(player, game).table
        self.attempt(computer_seats.set_computers, player, computers, at=table)

    @rule(computers=st.integers(0, 3))
    def seat_computers_together(self, computers):
        host = deadlines.load_and_settle(self.shared.pk).table.host
        self.attempt(computer_seats.set_computers, host, computers)

    def match_of(self, mode):
        """The open one of this mode, or else a new one."""
        if match := Match.objects.open().filter(mode=mode).first():
            return match
        host, guest = self.chance.sample(self.players, 2)
        game = HouseRules.objects.get(slug=self.chance.choice(MATCH_GAMES))
        settings = {"rounds": 2, "starting_balance": CHIPS, "hours": 1}
        match = open_short_match(
            host, game.pk, mode=mode, computers=next(self.computers_in_a_match), **settings
        )
        entries.join(match.pk, guest)
        return match

    @rule(mode=st.sampled_from(Match.Mode.values), turns=st.sampled_from([12, 5, 1]))
    def play_in_a_match(self, mode, turns):
        """In turn, each player tries to join, to start, to bet or move, and to close joining."""
        before, match = books.euros(), self.match_of(mode)
        for player in itertools.islice(itertools.cycle(self.players), turns):
            if not (entry := match.entries.filter(player=player, removed=False).first()):
                self.attempt(entries.join, player, at=match)
            elif not entry.table_id:
                self.attempt(lifecycle.start, match.host, "the host's seed", at=match)
            elif entry.finished:
                self.attempt(lifecycle.close_joining, match.host, at=match)
            elif (state := deadlines.load_and_settle(entry.table_id)).bet_to_move:
                self.move(state, self.chance.choice(sorted(state.options)))
            else:
                amount = self.chance.choice([500, 150, CHIPS])
                self.send(
                    bets_and_moves.place_bet, state.table.pk, player, state.round.pk, amount, "mine"
                )
        assert books.euros() == before

    @precondition(lambda self: Match.objects.open().exists())
    @rule(which=PICKS, who=PICKS, act=st.sampled_from(["remove", "close joining", "end"]))
    def host_a_match(self, which, who, act):
        before = books.euros()
        match = pick(list(Match.objects.open().order_by("mode")), which)
        if act == "remove":
            entry = pick(list(match.entries.order_by("-pk")), who)
            self.attempt(entries.remove, match.host, entry.pk, at=match)
        else:
            service = lifecycle.end if act == "end" else lifecycle.close_joining
            self.attempt(service, match.host, at=match)
        assert books.euros() == before

    @rule(seconds=st.sampled_from([20, 40, 3600]))
    def let_time_pass(self, seconds):
        wait(seconds, tick=False)
        before = books.euros()
        lifecycle.settle_all(Match.objects.all())
        assert books.euros() == before
        deadlines.settle_overdue(Round.objects.all())

    @invariant()
    def a_match_at_one_table_never_stalls(self):
        for round_ in Round.objects.open().filter(table__match__mode="table"):
            assert bool(round_.deadline) != round_.table.closed

    @invariant()
    def a_shared_table_never_stalls(self):
        state = deadlines.load_and_settle(self.shared.pk)
        assert bool(state.round.deadline) == bool(state.seats or state.round.seated_bets)
        assert not state.seats or state.hosted_by(state.table.host_id)
        positions = [bet.position for bet in state.round.seated_bets]
        assert len(set(positions)) == len(positions) <= state.table.size
        self.seen["together"] += len(state.previous.seated_bets) > 1 if state.previous else 0

    @invariant()
    def computers_never_hold_a_table_up_host_it_or_play_alone(self):
        dealt = Round.objects.filter(bets__computer__gt="").distinct()
        assert not dealt.filter(table__match=None).exclude(bets__computer="").exists()
        assert not Round.objects.filter(table__host__computer__gt="", table__size__gt=1).exists()
        for round_ in dealt.filter(state="playing"):
            assert not round_.seated_bets[round_.replay().turn].computer

    @invariant()
    def money_is_conserved_and_every_round_replays(self):
        if (rows := dump()) != self.checked:  # The same rows would give the same answer.
            books.assert_books_balance()
            books.assert_chips_are_conserved()
            books.assert_matches_are_sound()
            books.assert_rounds_replay()
            books.assert_shoes_go_on()
            self.checked = rows


def run(monkeypatch, hypothesis_seed=None):
    """Returns how often each outcome occurred. Without a seed, the steps are the same each time."""
    seen = Counter()

    def new_site():
        return Site(monkeypatch, seen)

    run_state_machine_as_test(
        new_site if hypothesis_seed is None else hypothesis.seed(hypothesis_seed)(new_site),
        settings=settings(
            max_examples=12, stateful_step_count=20, suppress_health_check=[HealthCheck.too_slow]
        ),
    )
    return seen


def test_money_is_conserved_and_every_round_replays(games, monkeypatch):
    seen = run(monkeypatch)
    wanted = {"bet", "payout", "closing", "together", "part-dealt", "broke", "chips refunded"}
    wanted |= {*itertools.product(Match.Mode.values, ["played out", "cut short", "removed"])}
    wanted |= {*itertools.product(["computer"], ["alone", "shared", "match", "void"])}
    assert wanted <= (+seen).keys(), "the runs were too idle to show anything"


@pytest.mark.skipif(not SEED, reason="needs CI or STATE_MACHINE_SEED")
def test_the_same_holds_with_a_new_seed(games, monkeypatch):
    """Only the invariants are checked, since a random run may miss a rare outcome."""
    print(f"To repeat this run: STATE_MACHINE_SEED={SEED} make test-play ARGS='-k new_seed'")
    assert run(monkeypatch, int(SEED))["bet"]
