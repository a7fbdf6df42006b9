import re
import threading

from playwright.sync_api import expect

from tables.coach import analysis, values
from tables.web import analysis_limit


def test_the_edge_follows_the_rules_and_catches_up_after_a_refusal(page, games, monkeypatch):
    page.goto("/own-table/?variant=17-und-4&decks=1")
    line = threading.Semaphore(0)
    monkeypatch.setattr(analysis_limit, "_line", line)
    for cache in (analysis._slot, values._return):  # A known edge would not be refused.
        cache.cache_clear()
    monkeypatch.setattr(analysis, "_PRESET_SLOTS", {})
    page.get_by_label("Skat, 32 cards").check()
    expect(page.locator("#trouble")).to_contain_text("Many calculations are running")
    line.release()
    expect(page.locator("#verdict")).to_contain_text("3.15%")
    expect(page.locator("#trouble")).to_be_hidden()
    expect(page).to_have_url(re.compile("pack=skat"))
