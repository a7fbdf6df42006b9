from types import SimpleNamespace

import pytest

from .load import Regular


@pytest.mark.parametrize(("balance", "bet"), [(5_00, "5"), (2_50, "1")])
def test_a_regular_bets_no_more_than_is_left(balance, bet):
    page = SimpleNamespace(state="betting", moves=["deal"], balance=balance, has=lambda _: False)
    assert Regular(SimpleNamespace(name="Ada", page=page)).choose(page)["bet"] == bet
