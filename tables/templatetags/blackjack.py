"""What every template has: money, cards and rules."""

from collections.abc import Hashable, Iterable
from functools import cache, lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from tables import wording
from tables.engine import Card
from tables.money import format_money

register = template.Library()


@register.filter
def money(cents: float, style: str = "") -> str:
    """`style` may hold "short" (no zero cents) and "signed" (a plus on gains)."""
    return format_money(round(cents), short="short" in style, signed="signed" in style)


@register.filter
def sign(amount: float) -> str:
    """The CSS class that colours an amount."""
    return "gain" if amount > 0 else "loss" if amount < 0 else "even"


@register.filter
def card(code: Card | str | None) -> SafeString:
    """A card for the felt; None is face down."""
    return _drawn("cards/card.html", code, get_language())


@register.filter
def slots(cards: Iterable[Card | None]) -> SafeString:
    """A hand's cards, each in a slot that narrows when the row is full."""
    language = get_language()
    drawn = (_drawn("cards/card.html", each, language) for each in cards)
    return SafeString("".join(f'<span class="slot">{each}</span>' for each in drawn))


@register.filter
def mini_card(code: Card | str) -> SafeString:
    """A card that fits a line of text."""
    return _drawn("cards/mini.html", code, get_language())


@register.simple_tag
def remembered(template_name: str, **context: Hashable) -> SafeString:
    """An include that sees just these values, and so is rendered once for each set of them."""
    return _remembered(template_name, get_language(), *context.items())


@lru_cache(maxsize=2048)
def _remembered(template_name: str, language: str, *context: tuple[str, Hashable]) -> SafeString:
    return SafeString(render_to_string(template_name, dict(context)))


@cache
def _drawn(template_name: str, code: Card | str | None, language: str) -> SafeString:
    context = {}
    if code:
        face = Card.from_code(code) if isinstance(code, str) else code
        context = {
            "card": face,
            "name": wording.card_name(face),
            "index": wording.card_index(face.rank),
        }
    return SafeString(" ".join(render_to_string(template_name, context).split()))


register.filter("limits", wording.limits)
register.filter("headline_rules", wording.headline_rules)
register.filter("all_rules", wording.all_rules)
