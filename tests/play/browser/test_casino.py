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
        for card in page.locator(".card").all():
            box = card.bounding_box()
            assert box["width"] >= 30
            assert box["y"] + box["height"] <= felt["y"] + felt["height"]
            expect(card).to_be_in_viewport(ratio=0.99)
    expect(page.locator(".own .hand")).to_have_count(4)
    assert_accessible(page)
