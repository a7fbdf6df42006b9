"""A name for a game that nobody has named, made from its rules."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tables.engine import Rules


def name_from_rules(rules: Rules) -> str:
    """Lists the decks and every unusual rule, so that different rules never share a name."""
    variant = _("Blackjack") if rules.is_blackjack else "17+4"
    decks = ngettext("%(decks)d deck", "%(decks)d decks", rules.decks) % {"decks": rules.decks}
    return ", ".join([variant, decks, *_differences(rules)])


def _differences(rules: Rules) -> Iterator[str]:
    """From the `casino` preset, roughly by how much they matter."""
    pays = rules.blackjack_pays
    if rules.pack == "skat":
        yield _("Skat cards")
    if rules.dealer_wins_ties:
        yield _("ties lose")
    if rules.is_blackjack and pays != Rules.blackjack_pays:
        yield f"{pays.numerator}:{pays.denominator}"
    if rules.dealer_stands_on != 17:
        yield _("stands on %(total)d") % {"total": rules.dealer_stands_on}
    if rules.dealer_hits_soft_17:
        yield _("hits soft 17")
    if rules.no_hole_card:
        yield _("no hole card")
    if rules.has_shoe:
        yield _("%(share)d%% dealt") % {"share": rules.penetration}
    if rules.is_blackjack:
        yield from _differences_in_moves(rules)


def _differences_in_moves(rules: Rules) -> Iterator[str]:
    if rules.double == "none":
        yield _("no double")
    elif rules.double != "any":
        yield _("double %(totals)s") % {"totals": rules.double.replace("-", "–")}
    if rules.max_hands == 1:
        yield _("no split")
    elif rules.max_hands < 4:
        yield _("split to %(hands)d") % {"hands": rules.max_hands}
    if rules.double != "none" and rules.max_hands > 1 and not rules.double_after_split:
        yield _("no double after split")
    if rules.resplit_aces:
        yield _("resplit aces")
    if not rules.surrender:
        yield _("no surrender")
    if not rules.insurance:
        yield _("no insurance")
