from . import stored
from .load import Regular, lost, playing, share_a_table, start_a_match, streams_of, watched_table
from .shortcuts import audit

KILLS = 3


def crowd(site, join):
    alone = [join(site, game) for game in ("classic", "casino", "17-und-4")]
    together = share_a_table([join(site) for _ in range(3)], "casino", seats=5)
    for client in (alone[1], together[0]):
        client.keep(client.post(f"{client.table}computers/", {"computers": 2}, htmx=True))
    return [Regular(client) for client in (*alone, *together)]


def cards_left(page):
    return int(page.first("#cards-left")["data-left"])


def test_kill_9_under_load_loses_nothing_confirmed_and_open_rounds_go_on(
    new_site, join, django_db_blocker
):
    with new_site(workers=2) as site:
        thinker = join(site)
        dealt = thinker.bet("10", client_seed=stored.lucky_seed(site, thinker, "T T T 9"))
        counter = join(site, "shoe")
        mid_shoe = counter.bet()
        players = crowd(site, join)
        friends = [player.client for player in players[-3:]]
        rivals = [join(site) for _ in range(4)]
        hosts = {
            start_a_match(rivals[:2], "shoe", "table", computers=2): rivals[0],
            start_a_match(rivals[2:], "casino", "duplicate", computers=1): rivals[2],
        }
        with playing([*players, *map(Regular, rivals)]) as load:
            for _ in range(KILLS):
                with streams_of(friends) as streams:
                    load.play_on()
                    for stream in streams:
                        assert stream.next_event() not in (None, stream.first_event)
                    assert "Traceback" not in site.log
                    site.kill()
                site.start()
            with watched_table(join(site)):
                load.play_on()
        assert lost(site, load.confirmed) == []
        assert cards_left(counter.look()) == cards_left(mid_shoe) < 312
        assert thinker.look().cards == dealt.cards
        assert thinker.move("stand").balance == 110_00
        for link, host in hosts.items():
            host.post(link + "end/", {})
            assert host.get(link).has(".ceremony")
        for rival in rivals:
            held, net = stored.chips(site, rival)
            assert held == 1000_00 + net
            assert stored.transfers(site, rival) == []
        assert stored.tables_with_computers(site) == 4
        audit(site, django_db_blocker)
