"""A table at which nothing happens costs a phone next to nothing."""

import pytest

from tests.browser.seat import log_in
from tests.play.shared_table import THREE_TWENTIES, deal, gather

NEXT_THREE_TIMES = """() => new Promise((done) => {
  const clock = document.getElementById("clock");
  const times = [];
  new MutationObserver(() => times.push(clock.textContent) === 3 && done(times))
    .observe(clock, { childList: true });
})"""
CHANGE_THE_BALANCE = """async () => {
  await document.fonts.ready;
  const balance = document.querySelector(".balance b");
  balance.textContent += "0";
  return balance.offsetHeight;
}"""


@pytest.fixture
def table_page(page):
    table, players = gather()
    deal(table, players, THREE_TWENTIES)
    log_in(page.context, players[0])
    page.goto(table.get_absolute_url())
    return page


def test_the_clock_is_written_only_when_its_time_changes(table_page):
    assert len(set(table_page.wait_for_function(NEXT_THREE_TIMES).json_value())) == 3


def test_a_change_beside_the_felt_lays_no_card_out_again(table_page):
    devtools = table_page.context.new_cdp_session(table_page)
    devtools.send("Performance.enable")

    def restylings():
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        return next(each["value"] for each in metrics if each["name"] == "RecalcStyleCount")

    table_page.evaluate(CHANGE_THE_BALANCE)  # Also settles what the page's load has left to do.
    before = restylings()
    table_page.evaluate(CHANGE_THE_BALANCE)
    assert restylings() - before < 20  # With the cards in the flow, it is over 100.
