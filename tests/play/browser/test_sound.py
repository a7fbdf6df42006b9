"""The sounds, and their switch."""

from playwright.sync_api import expect

from tests.browser.seat import Seat

MEASURE = """async () => {
  const { SOUNDS, play } = await import(document.querySelector("[src*='sound.js']").src);
  const rate = 44100, measured = {};
  for (const [name, parts] of Object.entries(SOUNDS)) {
    const context = new OfflineAudioContext(1, 3 * rate, rate);
    play(context, parts);
    const levels = (await context.startRendering()).getChannelData(0).map(Math.abs);
    measured[name] = {
      peak: levels.reduce((a, b) => Math.max(a, b)),
      seconds: levels.findLastIndex((level) => level > 0.001) / rate,
    };
  }
  return measured;
}"""
SEEDED_NOISE = "let seed = 1; Math.random = () => (seed = (seed * 16807) % 2147483647) / 2147483647"
LISTEN = """
  window.tones = 0;
  window.buzzes = 0;
  navigator.vibrate = () => buzzes++;
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (when) { tones++; start.call(this, when); };
"""
YOUR_TURN = "document.dispatchEvent(new CustomEvent('sound', { detail: 'turn' }))"


def test_every_sound_is_audible_quiet_and_short(page):
    page.add_init_script(SEEDED_NOISE)
    page.goto("/games/classic/practice/")
    sounds = page.evaluate(MEASURE)
    assert " ".join(sounds) == "card flip chip chips win blackjack lose push turn reaction"
    for name, sound in sounds.items():
        assert 0.04 < sound["peak"] < 0.3, name
        assert 0.05 < sound["seconds"] < 1.2, name


def test_a_page_that_nobody_has_touched_starts_no_audio(page, owner, site_url):
    """The browser would refuse, with a warning."""
    cookies = [
        {"name": name, "value": c.value, "url": site_url} for name, c in owner.cookies.items()
    ]
    page.context.add_cookies(cookies)
    # Playwright's own calls count as a touch, so the page has to do this by itself.
    page.add_init_script(f"""
      navigator.vibrate = () => console.log("buzz");
      window.AudioContext = function () {{ console.log("audio"); }};
      addEventListener("load", () => {{ {YOUR_TURN}; console.log(document.body.dataset.sound); }});
    """)
    with page.expect_console_message() as first:
        page.goto("/play/classic/")
    assert first.value.text == "on"


def test_one_switch_turns_the_chime_and_the_buzz_off_and_on(page):
    page.add_init_script(LISTEN)
    Seat(page)
    page.click("#open-settings")
    with page.expect_response("**/preferences/"):
        page.uncheck("#use-sound")
    page.reload()
    page.click("#open-settings")
    expect(page.locator("#use-sound")).not_to_be_checked()
    page.get_by_label("Quick").check()
    expect(page.locator("body")).to_have_attribute("data-pace", "quick")
    page.evaluate(YOUR_TURN)
    assert page.evaluate("tones + buzzes") == 0

    page.check("#use-sound")
    page.evaluate(YOUR_TURN)
    assert page.evaluate("buzzes") == 1
    page.wait_for_function(f"() => tones > 0 || !{YOUR_TURN}", polling=100)
