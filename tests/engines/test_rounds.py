"""The game is 17+4, where no round ends at the deal. So the steps are the same for any cards."""

from tests.http_client import Client
from tests.live.load import share_a_table

STOP_POLLING = """document.getElementById("refresh")
    .addEventListener("htmx:confirm", (event) => event.preventDefault());"""


def test_a_round_alone_is_played_and_verifies(site, tab):
    tab.join(f"{site.url}/play/17-und-4/", f"Ada {tab.browser.name}")
    tab.click("#deal")
    tab.expect("playing")
    tab.click("#stand")
    tab.expect("betting")
    cookies = {cookie["name"]: cookie["value"] for cookie in tab.browser.get_cookies()}
    with Client(site.port, cookies) as same_player:
        stored = same_player.open("17-und-4")
    assert len(stored.cards) >= 3
    assert (tab.cards, tab.balance) == (stored.cards, stored.balance)

    tab.click("#open-settings")
    tab.find("#settings:popover-open")
    tab.click("#close-settings")
    tab.find("#settings:not(:popover-open)")

    tab.click("#fair-toggle")
    tab.click("#fair a[href*='/rounds/']")
    tab.click("#verify")
    tab.find("#verdict p")
    findings = set(tab.values("#verdict p", "data-finding"))
    assert findings == {"fair", "commitment-good", "cards-good", "seen-good", "sent-good"}


def test_a_friends_moves_are_pushed_to_a_shared_table(site, tab):
    with Client(site.port) as friend:
        friend.sign_up(f"Bo {tab.browser.name}")
        share_a_table([friend], "17-und-4", seats=2)
        assert friend.post(friend.table + "turn-time/", {"seconds": 300}).status == 302
        tab.join(site.url + friend.table, f"Cy {tab.browser.name}")
        tab.browser.execute_script(STOP_POLLING)

        tab.click("#deal")
        tab.expect("waiting")
        friend.look()
        friend.bet()
        assert friend.move("stand").state == "waiting"
        tab.expect("playing")
        tab.click("#stand")  # This form came through the stream, without a CSRF token.
        tab.expect("betting")

        assert friend.look().state == "betting"
        assert len(friend.page.cards) >= 4
        assert sorted(tab.cards) == sorted(friend.page.cards)
