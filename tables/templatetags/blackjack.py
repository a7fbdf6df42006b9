"""What every template has: money, cards, rules, icons and the five places."""

from collections.abc import Hashable

from django import template
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from tables.core.money import format_money
from tables.engine import Card
from tables.felt import wording
from tables.felt.markup_cache import cache_markup
from tables.lobby.presenters.places import place_links

register = template.Library()

# An index is given its width, so that it fits the card's corner in any font.
INDEX_WIDTHS = {"10": ".7em", "J": ".48em"}


@register.filter
def money(cents: float, style: str = "") -> str:
    """`style` names options of `format_money`, as in "short signed"."""
    return format_money(round(cents), **dict.fromkeys(style.split(), True))


@register.filter
def sign(amount: float) -> str:
    """The CSS class that colours an amount."""
    return "gain" if amount > 0 else "loss" if amount < 0 else "even"


@register.simple_tag
@cache_markup
def cached_include(template_name: str, **values: Hashable) -> SafeString:
    """Like `{% include ... with ... only %}`, but renders only once for the same values."""
    return render_to_string(template_name, values)


@register.simple_tag
@cache_markup
def icon(name: str) -> SafeString:
    """One of the drawings in static/icons.svg."""
    svg = '<svg class="icon" aria-hidden="true"><use href="{}#{}" /></svg>'
    return format_html(svg, static("icons.svg"), name)


@register.simple_tag
@cache_markup
def card(face: Card | str | None) -> SafeString:
    """A card for the felt, or its code; None is face down."""
    return render_to_string("felt/card.html", _card_context(face))


def _card_context(face: Card | str | None) -> dict[str, object]:
    if face is None:
        return {"card": None}
    face = Card.from_code(face) if isinstance(face, str) else face
    index = wording.card_index(face.rank)
    return {
        "card": face,
        "name": wording.card_name(face),
        "index": index,
        "index_width": INDEX_WIDTHS.get(index, ".62em" if index.isalpha() else ".52em"),
        "sprite": static("cards/faces.svg"),
        "small_face": face.code if face.rank in "JQK" else face.suit,
    }


@register.inclusion_tag("felt/mini_card.html")
def mini_card(face: Card | str) -> dict[str, object]:
    """A card that fits a line of text."""
    return _card_context(face)


register.simple_tag(place_links, name="places")
register.filter("limits", wording.limits)
register.filter("all_rules", wording.all_rules)
