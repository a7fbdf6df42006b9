"""Rules of thumb as sentences."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from tables.coach.chart import upcard_ranks
from tables.coach.strategy import Strategy
from tables.coach.thumb_rules import ThumbRule, runs_of
from tables.engine import Move, Rules

PAIRS = {
    2: gettext_lazy("twos"),
    3: gettext_lazy("threes"),
    4: gettext_lazy("fours"),
    5: gettext_lazy("fives"),
    6: gettext_lazy("sixes"),
    7: gettext_lazy("sevens"),
    8: gettext_lazy("eights"),
    9: gettext_lazy("nines"),
    10: gettext_lazy("tens"),
    11: gettext_lazy("aces"),
}
UPCARDS = {
    "T": "10",
    "J": gettext_lazy("a jack"),
    "Q": gettext_lazy("a queen"),
    "K": gettext_lazy("a king"),
    "A": gettext_lazy("an ace"),
}
ALWAYS = {
    Move.HIT: gettext_lazy("With %(hands)s, always hit."),
    Move.STAND: gettext_lazy("With %(hands)s, always stand."),
    Move.SPLIT: gettext_lazy("Always split %(hands)s."),
    Move.DOUBLE: gettext_lazy("Always double %(hands)s."),
    Move.SURRENDER: gettext_lazy("Always surrender %(hands)s."),
}
SOMETIMES = {
    Move.HIT: gettext_lazy("With %(hands)s, hit against %(upcards)s, otherwise stand."),
    Move.STAND: gettext_lazy("With %(hands)s, stand against %(upcards)s, otherwise hit."),
    Move.SPLIT: gettext_lazy("Split %(hands)s against %(upcards)s."),
    Move.DOUBLE: gettext_lazy("Double %(hands)s against %(upcards)s."),
    Move.SURRENDER: gettext_lazy("Surrender %(hands)s against %(upcards)s."),
}
EXCEPTIONS = {
    Move.HIT: gettext_lazy("An exception: with two %(hands)s, hit against %(upcards)s."),
    Move.STAND: gettext_lazy("An exception: with two %(hands)s, stand against %(upcards)s."),
}


def sentence(rule: ThumbRule, rules: Rules, strategy: Strategy) -> str:
    if not rule.against:
        return _("Never split %(hands)s.") % {"hands": _hands(rule, strategy)}
    if rule.shape == "pair" and rule.move in EXCEPTIONS:
        text = EXCEPTIONS[rule.move]
    else:
        text = (ALWAYS if len(rule.against) == len(strategy.upcards) else SOMETIMES)[rule.move]
    return text % {"hands": _hands(rule, strategy), "upcards": _upcards(rule, rules, strategy)}


def _hands(rule: ThumbRule, strategy: Strategy) -> str:
    if rule.shape == "pair":
        names = [str(PAIRS[points]) for points in sorted(rule.totals, key=lambda n: n % 11)]
        if rule.move is Move.SPLIT and rule.against:
            return _listed(names, _("%(first)s and %(last)s"))
        if rule.move in (Move.SPLIT, *EXCEPTIONS):
            return _either(names)
        return _("a pair of %(cards)s") % {"cards": _either(names)}
    totals = _either(_ranges(rule.totals))
    if rule.move in (Move.HIT, Move.STAND) and len(rule.totals) > 1:
        if rule.totals[-1] == 21:
            totals = _("%(total)s or more") % {"total": rule.totals[0]}
        elif rule.totals[0] == min(map(int, strategy.chart[rule.shape])):
            totals = _("%(total)s or less") % {"total": rule.totals[-1]}
    if rule.shape == "soft":
        return pgettext("rule of thumb", "soft %(totals)s") % {"totals": totals}
    if "soft" in strategy.chart and rule.move not in (Move.HIT, Move.STAND):
        return pgettext("rule of thumb", "hard %(totals)s") % {"totals": totals}
    return totals


def _upcards(rule: ThumbRule, rules: Rules, strategy: Strategy) -> str:
    """In a Skat pack the pictures have columns of their own, before the numbers."""
    ranks = dict(zip(strategy.upcards, upcard_ranks(rules), strict=True))

    def name(points: int) -> str:
        return str(UPCARDS.get(ranks[points], points))

    others = [points for points in ranks if points not in rule.against]
    if len(others) == 1:
        return _("anything but %(card)s") % {"card": name(others[0])}
    pictures = [name(points) for points in rule.against if ranks[points] in "JQK"]
    numbers = [points for points in rule.against if ranks[points] not in "JQKA"]
    return _either([*pictures, *_ranges(numbers), *[name(11)] * (11 in rule.against)])


def _ranges(numbers: Sequence[int]) -> list[str]:
    words = []
    for run in runs_of(numbers):
        if len(run) > 2:
            words.append(_("%(low)s to %(high)s") % {"low": run[0], "high": run[-1]})
        else:
            words += map(str, run)
    return words


def _either(words: Sequence[str]) -> str:
    return _listed(words, _("%(first)s or %(last)s"))


def _listed(words: Sequence[str], ending: str) -> str:
    *first, last = words
    return ending % {"first": ", ".join(first), "last": last} if first else last
