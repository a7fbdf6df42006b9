"""Two quick taps on one spot count as one."""

import pytest
from playwright.sync_api import expect

from tables.models import Bet, Round
from tests.browser.seat import PHONE, Seat
from tests.helpers import set_balance
from tests.play.shared_table import gather

AS_ON_IOS = """
Object.defineProperty(UIEvent.prototype, "detail", { get: () => 1 });
Object.defineProperty(PointerEvent.prototype, "pointerType", { get: () => "" });
"""


@pytest.fixture
def phone(new_context):
    """Its clock stands still between two taps, so a busy machine cannot stretch the gap."""
    page = new_context(viewport=PHONE, has_touch=True).new_page()
    page.add_init_script(AS_ON_IOS)
    page.clock.install()
    return page


def centre(page, selector):
    page.locator(selector).click(trial=True)
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def stop_clock(page):
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)


def tap_twice(page, selector, then):
    """500 ms apart and a little askew, with the answer in between: the worst case."""
    x, y = centre(page, selector)
    stop_clock(page)
    with page.expect_response(lambda response: "hx-request" in response.request.headers):
        page.touchscreen.tap(x, y)
    expect(page.locator(then)).to_be_visible()
    page.clock.run_for(500)
    sent = page.evaluate_handle("""() => {
        const sent = [];
        document.addEventListener("htmx:beforeRequest", () => sent.push(1));
        return sent;
    }""")
    page.touchscreen.tap(x - 12, y + 6)
    assert sent.json_value() == []
    page.clock.resume()


def test_the_second_tap_presses_nothing(phone):
    seat = Seat(phone, slug="casino")
    seat.rig("T T 6 9")
    tap_twice(phone, "#deal", then="#stand")
    tap_twice(phone, "#surrender", then="#chip-100")
    seat.rig("T T T 9")
    expect(phone.locator("#bet")).to_have_value("5")
    seat.press("deal")
    tap_twice(phone, "#stand", then="#deal")
    set_balance(seat.player, 0)
    phone.reload()
    tap_twice(phone, "#new-game", then="#deal")
    phone.goto(gather("Bo")[0].get_absolute_url())
    tap_twice(phone, "#sit", then="#deal")
    phone.goto("/games/casino/practice/")
    tap_twice(phone, "#stand", then="#next")
    tap_twice(phone, "#next", then="#stand")


def test_other_spots_keys_and_chips_need_no_pause(phone):
    seat = Seat(phone)
    seat.rig("2 T 2 T")
    stop_clock(phone)
    for euros in (10, 5):
        phone.tap(f"#chip-{euros}")
    expect(phone.locator(".tap-cover")).to_have_count(0)
    phone.tap("#deal")
    phone.tap("#hit")
    seat.expect_cards(3)
    phone.keyboard.press("s")
    seat.expect("betting", 8500)
    assert Round.objects.get(state="finished").moves == "hit stand"


def test_without_javascript_stand_twice_deals_nothing(new_page):
    page = new_page(java_script_enabled=False)
    seat = Seat(page)
    seat.deal("T T T 9")
    spot = centre(page, "#stand")
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    page.mouse.click(*spot)
    seat.expect("betting", 10500)
    page.wait_for_load_state()
    page.locator("#dock").evaluate("dock => dock.getAnimations()[0].currentTime = 500")
    page.mouse.click(*spot)
    page.reload()
    assert Bet.objects.count() == 1
