"""Verify, on the rounds of a match."""

import re

from tables.matches.services import entries, lifecycle
from tables.models import Bet, HouseRules, Match
from tests.browser.seat import Seat, let_taps_count
from tests.browser.verdict import findings
from tests.clock import wait
from tests.matches.helpers import now, open_match


def test_a_duplicate_round_verifies_until_a_seed_is_swapped(page):
    seat = Seat(page, "Bo")
    match = lifecycle.open_match(
        seat.player, HouseRules.objects.get(slug="17-und-4").pk, mode="duplicate", rounds=5
    )
    page.goto(match.get_absolute_url())
    page.click("[name=start]")
    let_taps_count(page)
    page.goto(f"{match.get_absolute_url()}play/")
    let_taps_count(page)
    seat.press("deal")
    lifecycle.end(match.pk, seat.player)
    assert re.fullmatch("[0-9a-f]{32}", now(match).client_seed)

    page.goto(match.bets.get().round.get_absolute_url())
    good = {"commitment", "cards", "match", "derived", "joined", "started", "seen"}
    assert findings(page) == {"fair", *(f"{name}-good" for name in good)}
    Match.objects.update(seed="0" * 64)
    Bet.objects.update(client_seed="the house's choice")
    assert {"unfair", "derived-bad", "joined-bad", "started-bad"} <= findings(page)


def test_a_bet_that_came_too_late_is_not_called_unfair(page):
    seat = Seat(page, "Bo")
    match, (host,) = open_match("table", "Ada", slug="classic")
    entries.join(match.pk, seat.player)
    lifecycle.start(match.pk, host)
    page.goto(f"{match.get_absolute_url()}play/")
    page.route("**/bet/", lambda route: route.abort())
    page.route("**/move/", lambda route: route.abort())
    let_taps_count(page)
    with page.expect_event("requestfailed"):
        page.click("#deal")
    page.goto("/privacy/")
    wait(10 * 60)
    lifecycle.end(match.pk, host)

    first = match.bets.get(player=seat.player, round__number=1)
    page.goto(first.round.get_absolute_url())
    assert {"fair", "seen-good", "late"} <= findings(page)
    Bet.objects.filter(pk=first.pk).update(amount=2 * first.amount)
    assert "sent-bad" in findings(page)
