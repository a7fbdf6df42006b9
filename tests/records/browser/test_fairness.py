import hashlib
import hmac
import re

import pytest
from playwright.sync_api import expect

from tables.engine import Deck
from tables.models import Bet, HouseRules, Round
from tests.browser.accessibility import assert_accessible
from tests.browser.seat import Seat
from tests.browser.verdict import findings
from tests.helpers import open_round, table_of
from tests.reference import SHOE_VECTORS, SHUFFLE_VECTORS


def play_and_open_fair(page):
    seat = Seat(page, slug="17-und-4")
    seat.press("deal")
    seat.press("stand")
    page.click("#fair-toggle")


def open_the_round(page):
    page.get_by_role("link", name="Replay and verify").click()
    page.wait_for_url("**/rounds/**")
    return Bet.objects.get()


@pytest.fixture
def played(page):
    """A round with the seed that the browser chose itself, open at its page."""
    play_and_open_fair(page)
    return open_the_round(page)


def test_the_browsers_shuffle_passes_the_vectors(page, played):
    for vector in SHUFFLE_VECTORS:
        cards = page.evaluate(
            "v => shuffle.firstCards(v.server_seed, v.client_seed, v.decks, 52)", vector
        )
        assert " ".join(cards) == vector["first_cards"]
        assert (
            page.evaluate("v => shuffle.commitment(v.server_seed)", vector) == vector["commitment"]
        )
    for vector in SHOE_VECTORS:
        cards = page.evaluate(
            """v => shuffle.firstCards(v.server_seed, v.client_seed, v.decks,
                v.first_cards.split(" ").length, v.pack, v.seen.match(/\\S+/g) ?? [])""",
            vector,
        )
        assert " ".join(cards) == vector["first_cards"]
    # Every length around the ends of SHA-256's blocks, as a message and as a key.
    texts = ["ü" * (length // 2) + "x" * (length % 2) for length in [*range(200), 5000]]
    assert page.evaluate(
        "texts => texts.map((text) => [shuffle.commitment(text), shuffle.roundSeed(text, 1)])",
        texts,
    ) == [
        [hashlib.sha256(data).hexdigest(), hmac.digest(data, b"1", "sha256").hex()]
        for data in map(str.encode, texts)
    ]


def test_a_shoe_verifies_until_its_discards_are_changed(page):
    HouseRules.objects.filter(slug="skat").update(penetration=75)  # No round ends at the deal.
    seat = Seat(page, slug="skat")
    rounds = []
    for _ in range(2):
        rounds.append(open_round(table_of(seat.player, seat.slug)))
        seat.press("deal")
        seat.press("stand")
    first, second = rounds
    page.goto(first.get_absolute_url())
    assert {"fair", "discards-good", "chain-good"} <= findings(page)
    Round.objects.filter(pk=first.pk).update(server_seed="0" * 64)
    assert "chain-bad" in findings(page)

    page.goto(second.get_absolute_url())
    assert {"fair", "cards-good", "hash-good", "discards-good"} <= findings(page)
    Round.objects.filter(pk=second.pk).update(seen=" ".join(reversed(second.seen.split())))
    assert {"unfair", "cards-good", "discards-bad"} <= findings(page)


def test_an_honest_round_verifies(page):
    play_and_open_fair(page)
    assert_accessible(page)
    played = open_the_round(page)
    assert re.fullmatch("[0-9a-f]{32}", played.client_seed)
    assert findings(page) == {"fair", "commitment-good", "cards-good", "seen-good", "sent-good"}
    assert_accessible(page)


def test_a_changed_card_is_caught(page, played):
    Round.objects.update(dealer_cards="AS AS AS")
    assert {"unfair", "cards-bad"} <= findings(page)


def test_a_swapped_server_seed_is_caught(page, played):
    Round.objects.update(server_seed="0" * 64)
    assert {"unfair", "seen-bad"} <= findings(page)


def test_a_swapped_client_seed_is_caught(page, played):
    Bet.objects.update(client_seed="the house's choice")
    assert {"unfair", "sent-bad"} <= findings(page)


def test_it_verifies_without_webcrypto_as_on_plain_http(page, played):
    page.add_init_script("delete Crypto.prototype.subtle")
    assert "fair" in findings(page)


def test_the_replay_runs_by_itself(page, played):
    page.click("#step-play")
    expect(page.locator(".felt [data-card]")).to_have_count(1)
    first = Deck.seeded(played.round.server_seed, played.client_seed).deal_card()
    expect(page.locator(".own [data-card]")).to_have_attribute("data-card", first.code)
    expect(page.locator(".dealer [data-card]")).to_have_count(1)


def test_a_changed_payout_is_caught_without_blaming_the_cards(page, played):
    Bet.objects.update(payout=1)
    assert {"unfair", "replay-bad", "cards-good"} <= findings(page)
