"""Loading a bot from its file or by its name, and checking what it answers."""

import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from numbers import Real
from pathlib import Path
from reprlib import repr as short_repr

from tables.coach.strategy import Strategy
from tables.engine import Move
from tables.engine.rules import BET_STEP

from .built_in import BUILT_IN
from .view import View

Decide = Callable[[View], object]


class BotFailed(Exception):
    """Its text is one line that names the bot's file and, where there is one, the line."""


@dataclass(frozen=True)
class Bot:
    source: str  # As it was typed: a file, or the name of a built-in bot.
    choose_move: Decide
    choose_bet: Decide | None

    def move(self, view: View) -> Move:
        answer = self._ask(self.choose_move, view)
        if isinstance(answer, str) and answer in view.moves:
            return Move(answer)
        allowed = ", ".join(view.moves)
        hand = " ".join(card.rank for card in view.cards)
        problem = (
            f"move() returned {_shown(answer)}, but view.moves has only: {allowed} "
            f"(with {hand} against {view.upcard and view.upcard.rank})"
        )
        raise self._illegal(self.choose_move, problem)

    def bet(self, view: View) -> int:
        if not self.choose_bet:
            return view.min_bet
        answer, most = self._ask(self.choose_bet, view), min(view.max_bet, view.balance)
        if isinstance(answer, Real) and answer in range(view.min_bet, most + 1, BET_STEP):
            return int(float(answer))
        problem = (
            f"bet() returned {_shown(answer)}, but a bet is from {view.min_bet} to {most} cents, "
            f"in steps of {BET_STEP}"
        )
        raise self._illegal(self.choose_bet, problem)

    def _ask(self, decide: Decide, view: View) -> object:
        try:
            return decide(view)
        except (Exception, SystemExit) as error:
            raise _failure(self.source, error) from None

    def _illegal(self, decide: Decide, problem: str) -> BotFailed:
        code = getattr(decide, "__code__", None)
        own = code and code.co_filename == self.source
        return BotFailed(
            f"{place(self.source, code.co_firstlineno if code and own else None)}: {problem}"
        )


def built_in(name: str, strategy: Strategy) -> Bot:
    bot = BUILT_IN[name](strategy)
    return Bot(name, bot.move, bot.bet)


def load(source: str) -> Bot:
    """Runs the bot's file, with all the rights of this process."""
    if not Path(source).is_file():
        near = [name for name in (f"{source}.py", f"{source}.txt") if Path(name).is_file()]
        hint = f"Did you mean {near[0]}?" if near else f"Built in are {', '.join(BUILT_IN)}."
        raise BotFailed(f"{source}: there is no such file. {hint}")
    loader = SourceFileLoader("your_bot", source)
    spec = spec_from_loader(loader.name, loader)
    assert spec
    sys.modules[loader.name] = module = module_from_spec(spec)
    sys.path.append(str(Path(source).absolute().parent))  # For files of its own that it imports.
    try:  # From the text, since cached bytecode can miss a quick change.
        exec(loader.source_to_code(loader.get_data(source), source), vars(module))
    except (Exception, SystemExit) as error:
        raise _failure(source, error) from None
    if not callable(move := vars(module).get("move")):
        raise BotFailed(f"{source}: it has no function move(view)")
    bet = vars(module).get("bet")
    return Bot(source, move, bet if callable(bet) else None)


def place(source: str, line: int | None) -> str:
    return f"{source}, line {line}" if line else source


def _failure(source: str, error: BaseException) -> BotFailed:
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == source]
    what = f"{type(error).__name__}: {error}".removesuffix(": ")
    if isinstance(error, SyntaxError) and error.filename == source:
        lines, what = [error.lineno], f"{type(error).__name__}: {error.msg}"
    elif isinstance(error, SystemExit):
        what = "it exited"
    elif isinstance(error, TypeError) and "'Card'" in what:
        what += ". A card’s number is its .value"
    return BotFailed(
        f"{place(source, lines[-1] if lines else None)}: {' '.join(what.split())[:200]}"
    )


def _shown(answer: object) -> str:
    text = short_repr(str(answer) if isinstance(answer, Move) else answer)
    return "None (is a return missing?)" if answer is None else " ".join(text.split())
