from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tables.models import DailyTry
from tests.browser.accessibility import assert_accessible
from tests.browser.seat import PHONE, log_in
from tests.helpers import new_player


def test_the_daily_hands_are_played_by_keys_from_a_name_to_the_result(new_page):
    page = new_page(viewport=PHONE)
    page.goto("/daily/")
    page.get_by_role("textbox").fill("Ada")
    page.keyboard.press("Enter")
    for number in range(1, 11):
        expect(page.locator("#bar")).to_contain_text(f"Hand {number} of 10")
        page.wait_for_load_state()
        page.keyboard.press("sn"[number % 2])  # Both stand. One key twice would count once.
    expect(page.locator(".banner")).to_be_focused()
    assert_accessible(page)


def test_a_double_press_answers_one_hand(page):
    log_in(page.context, new_player("Ada"))
    page.goto("/daily/")
    # The second press comes as soon as the next hand is there, and says that 300 ms have passed.
    page.evaluate("""() => new Promise((done) => {
        let now = 0;
        Object.defineProperty(Event.prototype, "timeStamp", { get: () => now });
        const press = (key) =>
            document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
        document.addEventListener("htmx:afterSettle", () => setTimeout(() => {
            now = 300;
            press("s");
            now = 700;
            press("h");
            done();
        }), { once: true });
        press("s");
    })""")
    expect(page.locator("#bar")).to_contain_text("Hand 3 of 10")
    assert DailyTry.objects.get().moves == "stand hit"


def test_the_first_page_has_the_browsers_date_and_offers_the_next_at_midnight(new_context):
    now = datetime.now(UTC)
    zone = "Pacific/Kiritimati" if now.hour >= 11 else "Etc/GMT+12"  # Not UTC's date.
    page = new_context(timezone_id=zone).new_page()
    log_in(page.context, new_player("Ada"))
    page.goto("/daily/", wait_until="commit")
    expect(page.locator("[name=day]")).to_have_value(str(now.astimezone(ZoneInfo(zone)).date()))
    page.wait_for_load_state()
    expect(page.locator("#new-hands")).to_be_hidden()
    page.clock.set_fixed_time(now + timedelta(days=1))
    expect(page.locator("#new-hands")).to_be_visible()
