import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from blackjack_site.queueing import OneAtATime


@pytest.mark.parametrize(("patience", "order"), [(60, ["slow", "quick"]), (0, ["quick", "slow"])])
def test_a_request_waits_for_the_one_before_until_that_counts_as_slow(patience, order):
    started, overtaken, done = threading.Event(), threading.Event(), []

    def application(name, _start_response):
        if name == "slow":
            started.set()
            overtaken.wait(0.2 if patience else 60)
        done.append(name)
        overtaken.set()

    queued = OneAtATime(application, patience)
    with ThreadPoolExecutor(1) as pool:
        pool.submit(queued, "slow", None)
        started.wait(60)
        queued("quick", None)
    assert done == order


def test_a_request_that_fails_gives_up_its_turn():
    queued = OneAtATime(lambda number, _start_response: 1 / number)
    with pytest.raises(ZeroDivisionError):
        queued(0, None)
    assert not queued._turn.locked()
