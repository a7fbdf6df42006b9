"""Nothing on the table is covered, cut off or squeezed, whatever the screen and the language."""

import pytest
from playwright.sync_api import expect

from tables.play.services.computer_seats import set_computers
from tests.browser.accessibility import assert_accessible
from tests.browser.layout import layout_faults
from tests.browser.seat import log_in
from tests.helpers import move, new_player, play_round, rig, set_coach, table_of
from tests.matches.helpers import bet, entry_of, play_together, start_match
from tests.play.shared_table import deal, gather

# Width, height, and the size of text that is set in the browser.
SCREENS = [
    (320, 568, 16),
    (375, 553, 16),
    (390, 844, 16),
    (667, 331, 16),
    (740, 300, 16),
    (844, 390, 16),
    (768, 1024, 16),
    (1280, 800, 16),
    (360, 640, 24),
    (1280, 800, 32),
]
SEVEN = "Ada Bo Maximiliane-Lüdenscheid Di Ed Flo Gus"
# Ada has a pair of eights, Bo a blackjack, and the dealer 17.
SEVEN_HANDS = "8 A 9 5 T A 2 T 8 K 9 6 6 6 3 7 T 3 T 4 5 6"


@pytest.fixture(params=["en", "de"])
def visit(request, new_page):
    page = new_page(locale=request.param)

    def visit(table, player):
        log_in(page.context, player)
        page.goto(table.get_absolute_url())
        expect(page.locator(".balance")).to_be_visible()
        return page

    return visit


def faults_by_screen(page, may_scroll=False):
    """With large text, the table may always be higher than the screen."""
    devtools, faults = page.context.new_cdp_session(page), {}
    for width, height, text in SCREENS:
        devtools.send("Page.setFontSizes", {"fontSizes": {"standard": text}})
        page.set_viewport_size({"width": width, "height": height})
        if found := layout_faults(page, must_fit=text == 16 and not may_scroll):
            faults[width, height, text] = found
    devtools.send("Page.setFontSizes", {"fontSizes": {"standard": 16}})
    return faults


def test_insurance_and_four_hands(visit):
    player = new_player("Ada")
    table = table_of(player, "casino")
    play_round(player, "8 A 8 6 8 8 3 T 9 A", "", 500, "casino")
    assert faults_by_screen(visit(table, player)) == {}

    for name in ["decline"] + ["split"] * 3 + ["stand"] * 4:
        move(table, player, name)
    assert faults_by_screen(visit(table, player)) == {}


def test_a_hint_with_a_correction_insurance_and_three_hands(visit):
    player = new_player("Ada")
    table = table_of(player, "casino")
    set_coach(player, "always")
    play_round(player, "8 A 8 6 8 8 3 T 9 A", "insure split split stand", 500, "casino")
    page = visit(table, player)
    expect(page.locator(".middle > :is(.hint, .correction, .result)")).to_have_count(3)
    expect(page.locator(".own .hand")).to_have_count(3)
    assert faults_by_screen(page) == {}
    expect(page.locator("#motto")).to_be_hidden()


def test_the_lettering_shows_beside_the_news_of_a_fresh_shoe(visit):
    player = new_player("Ada")
    page = visit(table_of(player, "shoe"), player)
    expect(page.locator("#shoe-news")).to_be_visible()
    expect(page.locator("#motto")).to_be_visible()
    assert faults_by_screen(page) == {}


def test_three_players_at_a_shoes_result_with_an_error_and_a_lost_connection(visit):
    table, (ada, bo, cy) = gather(slug="shoe")
    deal(table, [ada, bo, cy], "A T 9 T K 7 9 8")
    move(table, bo, "stand")
    move(table, cy, "stand")
    page = visit(table, bo)
    assert faults_by_screen(page) == {}

    page.fill("#bet", "99999")
    page.click("#deal")
    expect(page.locator("#bet-error")).to_be_visible()
    assert faults_by_screen(page) == {}

    page.route("**/*", lambda route: route.abort())
    page.evaluate("document.dispatchEvent(new Event('connection:lost'))")
    expect(page.locator("#trouble")).to_be_visible()
    assert faults_by_screen(page, may_scroll=True) == {}


def test_seven_players_with_a_hint_a_split_and_the_result(visit):
    table, players = gather(SEVEN)
    ada, _, maxi, di, ed, flo, gus = players
    deal(table, players, SEVEN_HANDS)
    set_coach(ada, "always")
    assert faults_by_screen(visit(table, ada)) == {}

    set_coach(ada, "off")
    move(table, ada, "split")
    assert faults_by_screen(visit(table, ada)) == {}

    turns = {ada: "stand stand", maxi: "stand", di: "double", ed: "hit stand", flo: "stand"}
    for player, names in (turns | {gus: "hit hit stand"}).items():
        for name in names.split():
            move(table, player, name)
    page = visit(table, maxi)
    assert faults_by_screen(page) == {}
    assert_accessible(page)


def test_seven_players_with_the_standings_of_a_match(visit):
    match, players = start_match("table", SEVEN, rounds=50)
    ada, _, *others = players
    table = entry_of(match, ada).table
    rig(table, SEVEN_HANDS)
    for player in players:
        bet(match, player, 12500)
    move(table, ada, "split")
    assert faults_by_screen(visit(table, ada)) == {}

    for player in [ada, ada, *others]:
        move(table, player, "stand")
    page = visit(table, others[0])
    assert faults_by_screen(page) == {}
    assert_accessible(page)


def test_the_result_of_seven_players_heads_each_figure_on_a_phone(new_page):
    match, players = start_match("table", SEVEN)
    for _round in range(match.rounds):
        play_together(match, players, [500] * 7)
    page = new_page(viewport={"width": 320, "height": 568})
    log_in(page.context, players[1])
    page.goto(match.get_absolute_url())
    table = page.locator("table:has(.place)").first
    heading = table.get_by_role("columnheader", name="Rounds").bounding_box()
    rounds = table.get_by_role("cell", name=str(match.rounds), exact=True).all()
    assert heading["width"] > 30
    assert sum(cell.bounding_box()["x"] == heading["x"] for cell in rounds) == 7


def test_six_computer_players_before_the_deal_in_play_and_at_the_result(visit):
    player = new_player("Ada")
    table = table_of(player, "casino")
    set_computers(table.pk, player, 6)
    assert faults_by_screen(visit(table, player)) == {}

    play_round(player, "8 A 9 T T A 2 T 8 K 9 6 6 6 3 7 T 3 T 4 5 6 T T T", "", 500, "casino")
    assert faults_by_screen(visit(table, player)) == {}

    move(table, player, "stand")
    page = visit(table, player)
    assert faults_by_screen(page) == {}
    page.click("#open-computers")
    assert_accessible(page)


def test_the_invitation_among_computer_players(visit, monkeypatch):
    monkeypatch.setattr("tables.web.links.network.is_this_computer", lambda host: False)
    table, (ada,) = gather("Ada", size=7, computers=6)
    page = visit(table, ada)
    expect(page.locator("[data-qr]")).to_be_visible()
    assert faults_by_screen(page) == {}


def test_six_computer_players_in_the_standings_of_a_match(visit):
    match, (ada,) = start_match("table", "Ada", computers=6)
    table = entry_of(match, ada).table
    rig(table, "T A 9 T T A 2 T 8 K 9 6 6 6 3 7 T 3 T 4 5 6 T T T")
    bet(match, ada, 12500)
    page = visit(table, ada)
    expect(page.locator("#standings .emblem")).to_have_count(6)
    assert faults_by_screen(page) == {}
