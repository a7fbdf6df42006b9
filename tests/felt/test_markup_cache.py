"""Kept markup is never shown for other values, another language or another kind of money."""

from django.utils import translation
from django.utils.html import format_html

from tables.core.money import format_money, in_chips
from tables.felt.markup_cache import cache_markup


def price_tag():
    rendered = []

    @cache_markup
    def tag(cents):
        rendered.append(cents)
        return format_html("<b>{}</b>", format_money(cents))

    return tag, rendered


def test_the_same_values_are_rendered_once():
    tag, rendered = price_tag()
    with translation.override("en"):
        assert [tag(500), tag(100), tag(500)] == ["<b>€5.00</b>", "<b>€1.00</b>", "<b>€5.00</b>"]
    assert rendered == [500, 100]


def test_each_language_and_kind_of_money_has_its_own():
    tag, _ = price_tag()
    with translation.override("de"):
        assert tag(500) == "<b>5,00\u00a0€</b>"
    with translation.override("en"):
        assert tag(500) == "<b>€5.00</b>"
        with in_chips():
            assert tag(500) == "<b>5\u00a0chips</b>"


def test_nothing_is_kept_while_debugging(settings):
    settings.DEBUG = True
    tag, rendered = price_tag()
    tag(500), tag(500)
    assert rendered == [500, 500]
