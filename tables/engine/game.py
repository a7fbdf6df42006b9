from collections.abc import Sequence
from typing import assert_never

from .cards import Card, Deck
from .hand import Hand, Outcome
from .moves import Dealt, IllegalMove, Move, Played
from .players import Dealer, Player
from .rules import BET_STEP, Rules
from .visible import VisibleHand, VisibleSeat, VisibleState


class Game:
    """One round, dealt on creation and played one move at a time.

    >>> from tables.engine import PRESETS
    >>> game = Game(PRESETS["classic"], Deck.stacked("TS 9H 6D 7C 4S 2H"), bets=[500])
    >>> game.play("hit")
    >>> game.play("stand")
    >>> game.players[0].hand.value, game.dealer.hand.value, game.players[0].net
    (20, 18, 500)
    """

    def __init__(self, rules: Rules, deck: Deck, bets: Sequence[int]) -> None:
        if not 1 <= len(bets) <= rules.max_seats:
            raise ValueError(f"These rules allow 1 to {rules.max_seats} seats, not {len(bets)}.")
        for bet in bets:
            if not isinstance(bet, int) or bet <= 0 or bet % BET_STEP:
                raise ValueError(f"A bet is a positive multiple of {BET_STEP} cents, not {bet!r}.")
        self.rules = rules
        self.players = [Player(rules, bet) for bet in bets]
        self.dealer = Dealer(rules)
        self.turn: int | None = 0  # The seat to move; None once the round has finished.
        self._log: list[Dealt | Played] = []
        self._deck = deck

        for nth in range(rules.first_cards):
            for seat in range(len(bets)):
                self._deal_to(seat)
            if nth == 0 or rules.has_hole_card:
                self.dealer.hit(self._draw())
        self._insuring = rules.insurance and self.dealer.hand.cards[0].rank == "A"
        if not self._insuring:
            self._advance()

    @property
    def finished(self) -> bool:
        return self.turn is None

    @property
    def log(self) -> Sequence[Dealt | Played]:
        """Every card and move so far, in order. It includes the hole card."""
        return self._log

    @property
    def played(self) -> list[Played]:
        """The moves so far. A move's index is its step."""
        return [entry for entry in self._log if isinstance(entry, Played)]

    def legal_moves(self) -> set[Move]:
        if self.turn is None:
            return set()
        if self._insuring:
            return {Move.INSURE, Move.DECLINE}
        rules, player = self.rules, self.players[self.turn]
        hand, moves = player.hand, {Move.HIT, Move.STAND}
        if hand.split_ace:
            return {Move.SPLIT, Move.STAND}
        if len(hand.cards) == 2:
            if rules.may_double(hand.value, hand.soft) and (
                rules.double_after_split or not hand.from_split
            ):
                moves.add(Move.DOUBLE)
            if hand.pair and len(player.hands) < rules.max_hands:
                moves.add(Move.SPLIT)
            if rules.may_surrender(self.dealer.hand.cards[0].value) and not hand.from_split:
                moves.add(Move.SURRENDER)
        return moves

    def play(self, move: Move | str) -> None:
        """Make a move for whoever's turn it is."""
        seat, options = self.turn, frozenset(self.legal_moves())
        if seat is None:
            raise IllegalMove(f"'{move}' comes after the end of the round.")
        if move not in options:
            raise IllegalMove(f"'{move}' is not one of: {', '.join(sorted(options))}.")
        move, player = Move(move), self.players[seat]
        self._add_to_log(Played(seat, player.active, move, tuple(player.hand.cards), options))
        match move:
            case Move.HIT:
                self._deal_to(seat)
            case Move.STAND:
                player.stand()
            case Move.DOUBLE:
                player.hand.stake += move.cost(player.bet)
                self._deal_to(seat)
                player.stand()
            case Move.SPLIT:
                player._split()
            case Move.SURRENDER:
                player.hand.surrendered = True
            case Move.INSURE | Move.DECLINE:
                player.insurance = move.cost(player.bet)
                self.turn = (seat + 1) % len(self.players)
                self._insuring = self.turn != 0
        if not self._insuring:
            self._advance()

    def show_cards(self) -> VisibleState:
        seats = tuple(
            VisibleSeat(
                tuple(
                    VisibleHand.of(hand, active=seat == self.turn and hand is player.hand)
                    for hand in player.hands
                ),
                player.insurance,
                player.insurance_net,
                player.net,
            )
            for seat, player in enumerate(self.players)
        )
        dealer = VisibleHand.of(self.dealer.hand, hide_hole=not self.finished)
        return VisibleState(dealer, seats, self.turn, frozenset(self.legal_moves()), self.finished)

    def compare_hands(self, hand: Hand) -> Outcome:
        """How a player's hand fares against the dealer's as it lies now."""
        dealer = self.dealer.hand
        if hand.surrendered:
            return Outcome.SURRENDERED
        if hand.bust:
            return Outcome.BUST
        if hand.blackjack:
            return Outcome.PUSH if dealer.blackjack else Outcome.BLACKJACK
        if dealer.blackjack:
            return Outcome.DEALER_BLACKJACK
        if dealer.bust:
            return Outcome.DEALER_BUST
        if hand.value == dealer.value:
            return Outcome.TIE_LOST if self.rules.dealer_wins_ties else Outcome.PUSH
        return Outcome.HIGHER if hand.value > dealer.value else Outcome.LOWER

    def _add_to_log(self, entry: Dealt | Played) -> None:
        self._log.append(entry)

    def _draw(self, seat: int | None = None, hand: int = 0) -> Card:
        card = self._deck.deal_card()
        self._add_to_log(Dealt(seat, hand, card))
        return card

    def _deal_to(self, seat: int) -> None:
        player = self.players[seat]
        player.hit(self._draw(seat, player.active))

    def _advance(self) -> None:
        """Peek, then go on to the next hand that has a choice, or else end the round."""
        if not self.dealer.hand.blackjack:
            for seat, player in enumerate(self.players):
                for index in range(player.active, len(player.hands)):
                    player.active = index
                    if player.hand.from_split and len(player.hand.cards) == 1:
                        self._deal_to(seat)
                    if not player.hand.done or self._may_resplit_aces(player):
                        self.turn = seat
                        return
            self._play_dealer()
        self.turn = None
        for player in self.players:
            self._settle(player)

    def _may_resplit_aces(self, player: Player) -> bool:
        hand, room = player.hand, len(player.hands) < self.rules.max_hands
        return self.rules.resplit_aces and hand.split_ace and hand.pair and room and not hand.stood

    def _play_dealer(self) -> None:
        hands = [hand for player in self.players for hand in player.hands]
        if not all(hand.bust or hand.surrendered or hand.blackjack for hand in hands):
            self.dealer.play(self._draw)
        elif self.rules.no_hole_card and self.dealer.hand.value >= 10:
            # One card shows whether the dealer has a blackjack, if anything depends on that.
            insured = any(player.insurance for player in self.players)
            if insured or any(hand.blackjack for hand in hands):
                self.dealer.hit(self._draw())

    def _settle(self, player: Player) -> None:
        player.insurance_net = player.insurance * (2 if self.dealer.hand.blackjack else -1)
        player.net = player.insurance_net
        for hand in player.hands:
            hand.outcome = self.compare_hands(hand)
            hand.net = self._net(hand.outcome, hand.stake)
            player.net += hand.net

    def _net(self, outcome: Outcome, stake: int) -> int:
        match outcome:
            case Outcome.BLACKJACK:
                return int(stake * self.rules.blackjack_pays)
            case Outcome.HIGHER | Outcome.DEALER_BUST:
                return stake
            case Outcome.PUSH:
                return 0
            case Outcome.SURRENDERED:
                return -stake // 2
            case Outcome.LOWER | Outcome.TIE_LOST | Outcome.BUST | Outcome.DEALER_BLACKJACK:
                return -stake
            case _:
                assert_never(outcome)
