from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.seat import PHONE, Seat


def test_insurance_split_and_double_by_key(page):
    seat = Seat(page, slug="casino")
    seat.deal("T A T 6 T T T")
    for key, balance in (("i", 9250), ("p", 8750), ("d", 8250)):
        page.keyboard.press(key)
        seat.expect("playing", balance)
    page.keyboard.press("s")
    seat.expect("betting", 9250)
    expect(page.locator(".outcome")).to_have_text(["Bust −€10", "Won +€5"])


def test_four_hands_fit_a_phone(new_page):
    page = new_page(viewport=PHONE, locale="de")
    seat = Seat(page, slug="casino")
    seat.deal("T T T T T T T T T T")
    for move in ["split"] * 3 + ["stand"] * 4:
        seat.press(move)
        felt = page.locator(".felt").bounding_box()
        cards = page.locator(".card")
        boxes = cards.evaluate_all("all => all.map(card => card.getBoundingClientRect().toJSON())")
        assert len(boxes) >= 5
        for box in boxes:
            assert box["width"] >= 30
            assert 0 <= box["left"] < box["right"] <= PHONE["width"]
            assert 0 <= box["top"] < box["bottom"] <= felt["y"] + felt["height"] <= PHONE["height"]
    for card in cards.all():  # Nothing cuts them off either.
        expect(card).to_be_in_viewport(ratio=0.99)
    expect(page.locator(".own .hand")).to_have_count(4)
    assert_accessible(page)
