from playwright.sync_api import expect


def test_a_card_chooses_its_face_by_its_width(page):
    """A face is visible only if the sprite has loaded, since it has no size without it."""
    page.goto("/")
    card = page.locator("[data-card]:visible").first
    resize = "(card, width) => card.style.setProperty('--card', width)"
    card.evaluate(resize, "64px")
    expect(card.locator("use.large-face")).to_be_visible()
    expect(card.locator("use.small-face")).to_be_hidden()
    card.evaluate(resize, "63px")
    expect(card.locator("use.small-face")).to_be_visible()
    expect(card.locator("use.large-face")).to_be_hidden()
