"""Until a duplicate match ends, no response tells anything that a player could bet on.

Every route is walked twice, with other secrets each time: the cards to come, and a rival's bets,
moves and chips. The answers must be the same, so a leak shows in whatever form it takes.
"""

import random
from contextlib import contextmanager
from copy import deepcopy

import pytest
from django.contrib.auth.models import Group
from django.core.cache import cache
from django.db import transaction
from django.urls import reverse

from tables.engine.cards import round_seed
from tables.matches.services import entries, lifecycle
from tables.models import Match, SiteDetails
from tables.play.views import pushed
from tests import clock
from tests.api.helpers import Api, new_bot
from tests.conftest import client_of
from tests.groups.helpers import new_group, new_member
from tests.helpers import move, new_player, open_round
from tests.matches.helpers import entry_of, now, open_match, play_alone, start_match
from tests.play.shared_table import deal, gather
from tests.web_client import HTMX, Browser

from .routes import ROUTES, address

# The rival's rounds, as cards, moves and bet. Both times, three are done.
WINNING = [
    ("TS TH 2D 9C 8S", "hit stand", 437_00),
    ("9S 8H 7D 9H 3C AS", "hit hit stand", 200_00),
    ("TC 6C TD TH 2S", "stand", 300_00),
    ("6S 6H 5D 4C", "", 100_00),
]
GOING_BROKE = [
    ("TS TH 2D 9C TD", "stand", 500_00),
    ("9S 8H 7D KD 3C QS", "stand", 250_00),
    ("2S AH 3S 9D", "decline stand", 250_00),
]


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@contextmanager
def same_chance(seed):
    """So that tokens, ids and practice hands are alike both times."""
    chance = random.Random(seed)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("os.urandom", chance.randbytes)
        patch.setattr("random._urandom", chance.randbytes)
        for page in ("lobby.views.sample_hand", "trainer.practice.views", "trainer.counting.views"):
            patch.setattr(f"tables.{page}.random", chance)
        yield


def things_of(match, player):
    """What the routes' parameters and forms are filled with."""
    table = entry_of(match, player).table
    finished, playing = player.bets.played_out().latest("pk").round, open_round(table)
    mistake = player.mistakes.last()
    return {
        **{"seat_id": match.pk, "bot_id": 0},
        **{"link": match.group.link, "member_id": player.memberships.get().pk},
        **{"match_id": match.pk, "table_id": table.pk, "player_id": player.pk},
        **{"round_id": finished.pk, "shoe_id": finished.shoe, "mistake_id": mistake.pk},
        **{"slug": match.game.slug, "stage": "hard", "app_label": "tables", "url": "nowhere/"},
        **{"token": "none", "uidb64": "MQ", "object_id": 1, "content_type_id": 0, "number": 1},
        "form": {"round": playing.pk, "step": playing.step, "move": "hit", "bet": 5},
    }


def requests_about(things):
    """Each route as a page. Those of tables and matches also get a form, as HTMX sends it."""
    for route in ROUTES:
        path = address(route, things)
        yield route, path, None
        if route.startswith(("tables/<", "matches/<", "rounds/<")):
            yield route, path, things["form"]


def answer(client, path, form):
    cookies = deepcopy(client.cookies)
    with undone(), same_chance("request"):
        response = client.post(path, form, headers=HTMX) if form else client.get(path)
        body = response.getvalue().decode()
    client.cookies = cookies
    # A page holds its own address, and PostgreSQL's ids grow from one walk to the next.
    del response["Content-Length"]
    return f"{response.status_code} {response.headers} {body}"


def walk(match, viewers, player, rival):
    """The player tries their own things and the rival's; the others try the rival's."""
    answers, asked = {}, set()
    for who, owner in [("player", player), *((who, rival) for who in viewers)]:
        for route, path, form in requests_about(things_of(match, owner)):
            # That nobody else gets into the admin is shown in test_routes.py.
            if (who, path, not form) in asked or (route.startswith("admin/") and who != "admin"):
                continue
            asked.add((who, path, not form))
            text = answer(viewers[who], path, form).replace(path if "<" in route else "\0", "")
            answers[who, owner.name, route, "POST" if form else "GET"] = text
    return answers


def test_no_response_depends_on_a_secret_or_holds_a_seed(boss):
    clock.wait(0, tick=False)
    Group.objects.create(name="Helpers")
    SiteDetails.objects.create(legal_notice="Ours", privacy="Yours")
    match, (host, ada, bo) = open_match(names="Host Ada Bo", slug="shoe", computers=1)
    group = new_group(host, "class", members=[ada, bo])
    Match.objects.update(group=group, season=1)
    entries.withdraw(match.pk, host)
    lifecycle.start(match.pk, host, "host's seed")
    match = now(match)
    play_alone(match, ada, WINNING[0][0], "stand")  # She never saw its fifth card.
    play_alone(match, ada, WINNING[1][0], "")  # She sees three cards, and a hit shows the 3.
    viewers = {"player": client_of(ada), "host": client_of(host), "admin": client_of(boss)}
    viewers["onlooker"] = client_of(new_member(group, "Cy"))
    for viewer in viewers.values():  # Or each request would be a first visit, with its writes.
        viewer.get("/tools/")

    walks, results = [], []
    for rounds in (WINNING, GOING_BROKE):
        cache.clear()
        with undone():
            with same_chance("play"):
                for cards, moves, amount in rounds:
                    play_alone(match, bo, cards, moves, amount)
            assert entry_of(match, bo).rounds_done == 3
            walks.append(walk(match, viewers, ada, bo))
            lifecycle.end(match.pk, host)
            results.append(answer(viewers["onlooker"], match.get_absolute_url(), None))
            record = answer(viewers["player"], f"{match.get_absolute_url()}record.json", None)

    first, second = walks
    assert [request for request in first if first[request] != second[request]] == []
    seeds = [match.seed, *(round_seed(match.seed, number) for number in range(1, 7))]
    assert [key for key, text in first.items() if any(seed in text for seed in seeds)] == []
    # The walk came to the table, and both checks can tell: afterwards, all of it is on show.
    assert 'data-card="9S"' in first["player", "Ada", "matches/<uuid:match_id>/play/", "GET"]
    assert results[0] != results[1]
    assert "By the Book" in results[0]
    assert match.seed in record


def test_no_answer_of_the_api_depends_on_a_secret_or_holds_a_seed(games):
    """The same two walks, by a bot that has played what Ada has above."""
    clock.wait(0, tick=False)
    match, (host, bo) = open_match(names="Host Bo", slug="shoe", bots=True)
    bot = new_bot(new_player("Ada"))
    entries.join(match.pk, bot)
    lifecycle.start(match.pk, host, "host's seed")
    match = now(match)
    play_alone(match, bot, WINNING[0][0], "stand")
    play_alone(match, bot, WINNING[1][0], "")
    playing = open_round(entry_of(match, bot).table)
    body = {
        "match": match.code,
        "round": playing.pk,
        "step": playing.step,
        "move": "hit",
        "amount": 500,
    }

    def answers():
        for seat_id in (match.pk, entry_of(match, bo).table_id):
            for route in (each for each in ROUTES if each.startswith("api/")):
                for sent in (None, body):
                    with undone(), same_chance("request"):
                        yield Api(bot).send(address(route, {"seat_id": seat_id}), sent).text

    walks = []
    for rounds in (WINNING, GOING_BROKE):
        with undone():
            for cards, moves, amount in rounds:
                play_alone(match, bo, cards, moves, amount)
            walks.append(list(answers()))
    assert walks[0] == walks[1]
    everything = "".join(walks[0])
    seeds = [match.seed, *(round_seed(match.seed, number) for number in range(1, 7))]
    assert not any(seed in everything for seed in seeds)
    assert (
        '["9S", "7D", "3C"]' in everything and "9H" not in everything
    )  # The hit, but no hole card.


def pushes(table, clients):
    """What the table's stream would carry to each of them."""
    viewers = [client.get(reverse("pushed", args=[table.pk])).viewer for client in clients]
    with same_chance("request"):
        _, fragments = pushed.render_news(table.pk, dict.fromkeys(viewers))
    return [fragments[viewer].html for viewer in viewers]


@pytest.mark.parametrize("in_a_match", [False, True])
def test_no_pushed_fragment_depends_on_a_secret_or_holds_a_seed(boss, in_a_match):
    """A duplicate match has no stream. The secrets here are the hole card and the cards to come."""
    clock.wait(0, tick=False)
    if in_a_match:
        match, players = start_match("table", slug="classic")
        table = entry_of(match, players[0]).table
    else:
        table, players = gather(names="Ada Bo")
    clients = [*map(client_of, [*players, boss]), Browser()]

    during, after = [], []
    for secrets in ("7D 2C 3C", "9H KD QD"):
        with undone():
            with same_chance("play"):
                deal(table, players, f"TS 9S TH 6S 8S {secrets}")
            during.append(pushes(table, clients))
            assert open_round(table).server_seed not in "".join(during[-1])
            for player in players:
                move(table, player, "stand")
            after.append(pushes(table, clients))

    assert during[0] == during[1]
    assert all('data-card="TH"' in fragment for fragment in during[0])
    assert all('data-card="7D"' in fragment for fragment in after[0])
