"""One bot's rounds in the arena. This runs in that bot's own process."""

import faulthandler
import io
import os
import random
import signal
import sys
import time
import traceback
from collections.abc import Callable
from ctypes import Structure, c_double, c_int64
from dataclasses import dataclass, field, replace
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from tables.coach.review import review
from tables.coach.strategy import Strategy
from tables.engine import Card, Deck, Game, Move, Rules
from tables.engine.cards import round_seed
from tables.engine.shoe import seen_after

from .built_in import BUILT_IN
from .loading import Bot, BotFailed, built_in, load, place
from .view import AMPLE_MONEY, View, view_of_turn

T = TypeVar("T")
Kind = tuple[str, int, int, Move, Move]  # Of a mistake: its cell, the move and the best one.

SECONDS_TO_LOAD, SECONDS_TO_DECIDE = 10, 1
MOST_PRINTED = 2000  # Characters.


@dataclass(frozen=True)
class Race:
    """What is the same for every bot."""

    rules: Rules
    strategy: Strategy
    min_bet: int
    max_bet: int
    rounds: int
    seed: str


class Tally(Structure):
    """In memory that the arena shares, so that it has these even of a bot that it must stop."""

    _fields_ = [
        ("deadline", c_double),  # Of the decision that the bot is making. 0 between decisions.
        ("rounds", c_int64),
        ("net", c_int64),
        ("first_bets", c_int64),
        ("cost", c_double),  # Of its mistakes, in cents,
        ("cost_in_bets", c_double),  # and in units of each round's first bet.
    ]


@dataclass
class Report:
    error: str | None = None
    printed: str = ""  # The start of its output,
    printed_at: str = ""  # and the place of its first print.
    mistakes: dict[Kind, tuple[int, float]] = field(default_factory=dict)  # Times and cents.


class Output(io.TextIOBase):
    """Stands in for the bot's output, and notes only the start of it."""

    def __init__(self, source: str, report: Report) -> None:
        self.source, self.report = source, report

    def write(self, text: str) -> int:
        if not self.report.printed:
            lines = [
                each.lineno for each in traceback.extract_stack() if each.filename == self.source
            ]
            self.report.printed_at = place(self.source, lines[-1] if lines else None)
        self.report.printed += text[: MOST_PRINTED - len(self.report.printed)]
        return len(text)


def run(source: str, race: Race, tally: Tally, results: Connection, stack_file: str) -> None:
    """Plays the bot's rounds and sends its `Report`. If it is stopped, `stack_file` says where."""
    report = Report()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the arena, which stops us.
    if sys.platform != "win32":
        faulthandler.register(signal.SIGTERM, os.open(stack_file, os.O_WRONLY), chain=True)
    for descriptor in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
    sys.stdout = sys.stderr = Output(source, report)
    random.seed(race.seed)  # So that a bot that tosses coins plays the same again, too.
    try:
        if source in BUILT_IN:
            bot = built_in(source, race.strategy)
        else:
            bot = _timed(tally, SECONDS_TO_LOAD, load, source)
        _play(bot, race, tally, report)
    except BotFailed as failure:
        report.error = str(failure)
    results.send(report)


def _timed(tally: Tally, seconds: float, call: Callable[..., T], *arguments: Any) -> T:
    tally.deadline = time.monotonic() + seconds
    try:
        return call(*arguments)
    finally:
        tally.deadline = 0


def _play(bot: Bot, race: Race, tally: Tally, report: Report) -> None:
    rules, seen = race.rules, list[Card]()
    table = View(rules=rules, min_bet=race.min_bet, max_bet=race.max_bet, balance=AMPLE_MONEY)
    for number in range(1, race.rounds + 1):
        before_deal = replace(table, balance=AMPLE_MONEY + tally.net, seen=tuple(seen))
        bet = _timed(tally, SECONDS_TO_DECIDE, bot.bet, before_deal)
        deck = Deck.seeded(
            round_seed(race.seed, number), "", rules.decks, pack=rules.pack, seen=seen
        )
        game = Game(rules, deck, [bet])
        while not game.finished:
            view = view_of_turn(before_deal, game, bet)
            game.play(_timed(tally, SECONDS_TO_DECIDE, bot.move, view))
        for decision in review(game, 0, {}, seen, race.strategy):
            if cost := decision.cost:
                kind = (*decision.situation.spot, decision.move, decision.best)
                times, cents = report.mistakes.get(kind, (0, 0.0))
                report.mistakes[kind] = times + 1, cents + cost * bet
                tally.cost += cost * bet
                tally.cost_in_bets += cost
        tally.rounds += 1
        tally.net += game.players[0].net
        tally.first_bets += bet
        seen = seen_after(game, seen)
