"""Building a bet from chips."""

from playwright.sync_api import expect

from tables.models import HouseRules
from tests.browser.seat import PHONE, Seat, join
from tests.play.shared_table import bet as place_bet
from tests.play.shared_table import gather


def tap(page, *chips):
    for chip in chips:
        page.click(f"#chip-{chip}")


def test_chips_add_up_with_undo_and_clear_and_each_round_starts_afresh(new_page):
    page = new_page(viewport=PHONE, has_touch=True)
    seat, bet = Seat(page), page.locator("#bet")
    page.tap("#chip-5")
    page.tap("#chip-5")
    page.tap("#chip-25")
    expect(bet).to_have_value("35")
    page.tap("#clear-chips")
    expect(bet).to_have_value("")
    for amount in ("35", "10", "5", "5"):
        page.tap("#undo-chip")
        expect(bet).to_have_value(amount)
    expect(page.locator("#undo-chip")).to_be_disabled()

    page.dblclick("#chip-10")
    seat.deal("T T T T")
    seat.expect("playing", 8000)
    seat.press("stand")
    expect(bet).to_have_value("20")
    tap(page, 1)
    expect(bet).to_have_value("1")


def test_a_chip_adds_to_a_typed_amount_up_to_the_limits(new_page):
    page = new_page(locale="de-DE")
    Seat(page)
    bet, error = page.locator("#bet"), page.locator("#bet-error")
    sums = {"7,50": "12,50", "7.5": "12,50", " € 7 ": "12", "7,-": "12", "viel": "5", "900": "5"}
    for typed, total in sums.items():
        bet.fill(typed)
        tap(page, 5)
        expect(bet).to_have_value(total)

    tap(page, 100)
    expect(error).to_have_text("Du hast nur 100 €.")
    expect(bet).to_have_value("5")
    tap(page, 1)
    expect(error).to_have_count(0)

    HouseRules.objects.filter(slug="classic").update(max_bet=30_00)
    page.reload()
    tap(page, 25, 5, 1)
    expect(error).to_have_text("Der Höchsteinsatz beträgt hier 30 €.")
    expect(bet).to_have_value("30")


def test_a_friends_bet_keeps_the_chips(page):
    table, (ada,) = gather("Ada")
    join(page, table.get_absolute_url(), "Bo")
    tap(page, 10)
    place_bet(table, ada)
    expect(page.locator("#clock")).to_be_visible()
    tap(page, 5)
    expect(page.locator("#bet")).to_have_value("15")
