"""Hit and stand by plain memoised recursion: slow, simple, and sharing nothing with the coach.

Cards are their points, with the ace as 1. `shoe[card - 1]` is how many are left.
"""

from functools import cache


class Plain:
    def __init__(self, rules, shoe=None):
        self.rules = rules
        self.full = shoe or tuple(count * rules.decks for count in [4] * 9 + [16])
        self._dealer, self.values = cache(self._dealer), cache(self.values)
        self.points, self.total = cache(self.points), cache(self.total)

    def total(self, points, ace):
        """The total, and whether it is soft."""
        soft = self.rules.is_blackjack and ace and points <= 11
        return points + 10 * soft, soft

    def points(self, *cards):
        return sum(11 if card == 1 and not self.rules.is_blackjack else card for card in cards)

    def left(self, *cards):
        return tuple(count - cards.count(card) for card, count in enumerate(self.full, 1))

    @staticmethod
    def draws(shoe):
        for index, count in enumerate(shoe):
            if count:
                yield index + 1, count / sum(shoe), (*shoe[:index], count - 1, *shoe[index + 1 :])

    def _dealer(self, points, ace, shoe, barred=None):
        """The chance of each final total, 22 for a bust. `barred` would make a blackjack."""
        total, soft = self.total(points, ace)
        hits_soft_17 = self.rules.dealer_hits_soft_17 and soft and total == 17
        if total >= self.rules.dealer_stands_on and not hits_soft_17:
            return {min(total, 22): 1.0}
        ends = {}
        for card, chance, rest in self.draws(shoe):
            if card != barred:
                for end, p in self._dealer(
                    points + self.points(card), ace or card == 1, rest
                ).items():
                    ends[end] = ends.get(end, 0) + chance * p
        return ends

    def barred(self, up):
        return {1: 10, 10: 1}.get(up) if self.rules.is_blackjack else None

    def live(self, hand, up):
        """The chance that the dealer has no blackjack."""
        shoe, barred = self.left(*hand, up), self.barred(up)
        return 1 - shoe[barred - 1] / sum(shoe) if barred else 1

    def values(self, hand, up):
        """Standing and hitting, with a dealer's blackjack counted as 0."""
        shoe = self.left(*hand, up)
        total, _ = self.total(self.points(*hand), 1 in hand)
        if total > 21:
            return (-self.live(hand, up),)
        tie = -self.rules.dealer_wins_ties
        stand = sum(
            chance * (1 if end > 21 or end < total else tie if end == total else -1)
            for end, chance in self._dealer(self.points(up), up == 1, shoe, self.barred(up)).items()
        )
        if total == 21:
            return (stand,)
        hit = sum(
            chance * max(self.values(tuple(sorted((*hand, card))), up))
            for card, chance, _ in self.draws(shoe)
        )
        return stand, hit

    def expected_return(self):
        result = 0
        for up, p_up, shoe in self.draws(self.full):
            for first, p_first, rest in self.draws(shoe):
                if not self.rules.is_blackjack:
                    result += p_up * p_first * max(self.values((first,), up))
                    continue
                for second, p_second, _ in self.draws(rest):
                    hand = tuple(sorted((first, second)))
                    live = self.live(hand, up)
                    if hand == (1, 10):
                        value = live * self.rules.blackjack_pays
                    else:
                        value = max(self.values(hand, up)) - (1 - live)
                    result += p_up * p_first * p_second * value
        return result
