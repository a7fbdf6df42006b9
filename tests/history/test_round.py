import re
from datetime import UTC, datetime

from tables.models import Round
from tests.helpers import (
    delete_player,
    play_round,
)
from tests.markup import cards, one, text
from tests.web_client import fill, submit


def share(client, url):
    return one(submit(client.get(url), "#share"), "#link")["value"]


def test_a_round_is_shown_to_its_player_alone(owner, stranger, visitor, player):
    url = play_round(player).get_absolute_url()
    page = owner.get(url)
    assert len(cards(page)) == 4
    assert "20 beats 19" in text(page)
    assert "€110.00" in text(page)
    assert stranger.get(url).status_code == 404
    assert visitor.get(url).url.startswith("/login/")


def test_an_open_round_leads_to_its_table(owner, player):
    round_ = play_round(player, moves="")
    assert owner.get(round_.get_absolute_url()).url == round_.table.get_absolute_url()


def test_times_are_in_the_players_zone_and_form(owner, player):
    url = play_round(player).get_absolute_url()
    Round.objects.update(finished_at=datetime(2026, 3, 1, 23, 30, tzinfo=UTC))
    owner.cookies["zone"] = "Europe/Berlin"
    assert "2. März 2026 00:30" in text(owner.get(url, headers={"Accept-Language": "de-AT"}))
    owner.cookies["zone"] = "../nowhere"
    assert "March 1, 2026, 11:30 p.m." in text(owner.get(url))


def test_the_replay_goes_card_by_card(owner, player):
    url = play_round(player, "T T T 9 T T", "split stand stand", slug="casino").get_absolute_url()
    pages = [owner.get(url, {"step": step}) for step in range(1, 12)]
    assert [len(cards(page)) for page in pages] == [1, 2, 3, 3, 3, 4, 4, 5, 5, 6, 6]
    assert ["You win" in text(page) for page in pages] == [False] * 10 + [True]
    assert "You win" in text(owner.get(url, {"step": "99999999999999999999"}))


def test_a_round_that_does_not_replay_says_so(owner, player):
    url = play_round(player).get_absolute_url()
    Round.objects.update(server_seed="0" * 64)
    assert "does not match its seeds" in text(owner.get(url))


def test_a_link_shows_one_round_until_it_is_taken_back(owner, visitor, player):
    url = play_round(player).get_absolute_url()
    form = fill(owner.get(url), "#share")
    link = one(form.send(follow=True), "#link")["value"]
    assert one(form.send(follow=True), "#link")["value"] == link
    for page in (visitor.get(link).text, visitor.get(link + "record.json").text):
        assert Round.objects.get(number=1).server_seed in page
        assert not re.search(r"€110|11000\b|(?i:balance)", page)
    submit(owner.get(url), "[name=take-back]")
    assert visitor.get(link).status_code == visitor.get(link + "record.json").status_code == 404
    assert share(owner, url) != link


def test_deleting_an_account_takes_its_links_back(owner, visitor, player):
    link = share(owner, play_round(player).get_absolute_url())
    delete_player(player)
    assert visitor.get(link).status_code == 404


def test_only_ones_own_finished_round_is_shared_or_downloaded(owner, stranger, player):
    finished, open_ = (play_round(player, moves=m).get_absolute_url() for m in ("stand", ""))
    for client, url in ((stranger, finished), (owner, open_)):
        assert client.post(url + "share/").status_code == 404
        assert client.get(url + "record.json").status_code == 404
