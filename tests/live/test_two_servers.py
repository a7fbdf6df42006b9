from . import stored
from .load import at_once
from .site import Site


def test_a_round_is_played_by_turns_through_two_servers(new_site, join, tmp_path):
    """On PostgreSQL they share nothing but the database, not even a folder with the secret."""
    with new_site() as one:
        folder = tmp_path / "other" if one.database_url else one.folder
        with Site(folder, one.database_url) as two, (here := join(one)).tab(two.port) as there:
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
            two.run("audit")
