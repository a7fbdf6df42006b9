import pytest

from tests.http_client import Stream

from . import stored
from .load import at_once, share_a_table
from .shortcuts import audit, quick_start
from .site import Site


@pytest.fixture(scope="module")
def pair(new_site, tmp_path_factory):
    """On PostgreSQL they share nothing but the database, not even a folder with the secret."""
    with new_site() as one:
        folder = tmp_path_factory.mktemp("other") / "data" if one.database_url else one.folder
        with Site(folder, one.database_url, env=quick_start()) as two:
            yield one, two


@pytest.fixture
def servers(pair):
    """Both are running, even if an earlier test killed one."""
    return [site if site.process.poll() is None else site.start() for site in pair]


def test_a_move_through_one_server_reaches_a_stream_on_the_other(servers, join):
    """Each has one worker, so a move and the stream that tells of it never share a process."""
    one, two = servers
    ada, bo = share_a_table([join(one), join(two)], "17-und-4")
    with Stream(ada) as on_one, Stream(bo) as on_two:
        assert on_two.tells_of(ada.bet())
        assert on_one.tells_of(bo.bet())
        ada.look()
        assert on_two.tells_of(ada.move("hit"))


def test_a_round_is_played_by_turns_through_two_servers(servers, join, django_db_blocker):
    one, two = servers
    with (here := join(one)).tab(two.port) as there:
        seed = stored.lucky_seed(one, here, "2 T T T 2")
        dealt = there.bet("10", client_seed=seed)
        assert here.look().cards == dealt.cards
        hit = here.move("hit")
        assert len(hit.cards) == len(dealt.cards) + 1

        late = there.move("hit")  # Its form is from before the hit.
        assert "moved on" in late.refusal and late.cards == hit.cards
        assert there.move("stand").state == "betting"
        assert here.look().balance == 90_00

        seed = stored.lucky_seed(one, here, "T T T 9")
        form = here.page.fields | {"move": "deal", "bet": "10", "client_seed": seed}
        answers = at_once(*[(tab, tab.table, form) for tab in (here, there) * 4])
        assert sum(not answer.refusal and answer.state == "playing" for answer in answers) == 1

        one.kill()
        there.look()
        assert there.move("stand").balance == 100_00
        assert stored.transfers(two, here) == [("bet", 10_00)] * 2 + [("payout", 20_00)]
        audit(two, django_db_blocker)
