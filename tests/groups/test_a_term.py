"""A class of 30 plays two matches a week apart, through the pages and with no admin."""

import csv
import random
from collections import Counter

from tables.models import Match, Player
from tests import clock
from tests.markup import one, text
from tests.matches.helpers import play_alone
from tests.web_client import Browser, submit

NAMES = [f"Pupil {number}" for number in range(1, 31)]


def test_the_standings_equal_our_own_sums(owner):
    page = submit(owner.get("/groups/new/"), "#new-group", name="9b", kind="class")
    link, chance, sums = page.wsgi_request.path, random.Random(1), Counter()
    browsers = {name: Browser() for name in NAMES}
    for name, browser in browsers.items():
        browser.post(link, {"name": name})

    def play(match_page):
        match = Match.objects.get(pk=match_page.wsgi_request.path.split("/")[2])
        Match.objects.update(rounds=1)  # Fewer than the form allows, to save time.
        submit(match_page, "[name=start]")
        bets = {name: chance.choice([5, 10, 15, 20]) for name in NAMES}
        for name, bet in bets.items():
            browsers[name].post(match.get_absolute_url())
            play_alone(match, Player.objects.get(name=name), amount=bet * 100)  # All win.
            others = [each for other, each in bets.items() if other != name]
            sums[name] += 1 + sum(each < bet for each in others) + others.count(bet) / 2
        Match.objects.update(rounds=5)

    play(submit(owner.get(one(page, "[data-new-match]")["href"]), ".new-match"))
    clock.wait(7 * 24 * 60 * 60)
    for name in NAMES[:5]:
        refused = submit(Browser().get(link), "#sign-up", name=name)
        button = f"[name=player][value='{Player.objects.get(name=name).pk}']"
        code = text(submit(owner.get(f"{link}members/"), button), "#login-code")
        browsers[name] = refused.client
        submit(refused.client.get(one(refused, "#by-code")["href"]), ".code-form", code=code)
    play(submit(owner.get(link), ".next-match"))
    clock.wait(24 * 60 * 60)

    lines = owner.get(f"{link}standings.csv").content.decode("utf-8-sig").splitlines()
    pupils = [row for row in csv.DictReader(lines) if row["name"] != "Jürgen"]
    assert {row["name"]: float(row["points"]) for row in pupils} == sums
    assert {row["matches"] for row in pupils} == {"2"}
