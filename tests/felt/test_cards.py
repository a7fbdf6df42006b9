"""The cards' templates, and the drawings that they point to."""

from xml.etree import ElementTree

import pytest
from django.contrib.staticfiles import finders
from django.template import Context, Template
from django.templatetags.static import static
from django.utils import translation

from tests.markup import attributes, texts

SUITS = "SHDC"
NUMBERS = dict(zip("23456789T", range(2, 11), strict=True))
CODES = [rank + suit for rank in (*NUMBERS, *"JQKA") for suit in SUITS]


@pytest.fixture(scope="module")
def sprite():
    return ElementTree.parse(finders.find("cards/faces.svg"))


def render(code, tag="card"):
    return Template(f"{{% {tag} code %}}").render(Context({"code": code}))


def targets(page, selector="use"):
    return [href.partition("#")[2] for href in attributes(page, selector, "href")]


def pips(sprite, code):
    [face] = targets(render(code), "use.large-face")
    return sprite.findall(f".//*[@id='{face}']/*[@href='#pip-{code[1]}']")


@pytest.mark.parametrize("suit", SUITS)
def test_each_number_card_has_its_number_of_pips(sprite, suit):
    assert {rank: len(pips(sprite, rank + suit)) for rank in NUMBERS} == NUMBERS


def test_the_lower_pips_are_upside_down(sprite):
    turned = [pip for pip in pips(sprite, "TH") if "rotate(180" in pip.get("transform", "")]
    assert len(turned) == 5


@pytest.mark.parametrize("tag", ["card", "mini_card"])
def test_every_card_points_to_a_drawing(sprite, tag):
    drawn = {part.get("id") for part in sprite.iter()}
    wanted = {target for code in CODES for target in targets(render(code, tag))}
    assert wanted
    assert wanted <= drawn


def test_no_drawing_lacks_a_part(sprite):
    drawn = {f"#{part.get('id')}" for part in sprite.iter()}
    assert {part.get("href") for part in sprite.findall(".//*[@href]")} <= drawn


@pytest.mark.parametrize(("code", "index"), [("JS", "B"), ("QH", "D"), ("TC", "10")])
def test_both_corners_have_the_german_index(code, index):
    with translation.override("de"):
        assert texts(render(code), "text") == [index, index]


def test_the_front_page_points_only_to_drawings_that_exist(client, games, sprite):
    drawn = {f"{static('cards/faces.svg')}#{part.get('id')}" for part in sprite.iter()}
    assert set(attributes(client.get("/"), "use[href*='#suit-']", "href")) <= drawn
