"""Rounds that the release left open go on, with the same cards, from the forms that it drew."""

from .browser import TABLES, Browser, first_cards
from .make import CLIENT_SEED


def test_a_hand_goes_on_after_a_hint(upgraded):
    player, table = Browser(upgraded, "Hand"), TABLES["mid-hand"]
    assert player.get(table["path"]).cards == first_cards(table, 3)
    hinted = player.post(table["path"], hint="1", round=table["round"], step=table["step"])
    assert hinted.state == "playing"
    assert player.move(table, "hit").state == "playing"
    end = player.move(table, "stand", later=1)
    assert end.cards == first_cards(table, 5)
    assert end.balance == 110_00


def test_a_split_goes_on_without_javascript_and_counts_once(upgraded):
    player, table = Browser(upgraded, "Split"), TABLES["mid-split"]
    assert player.get(table["path"]).balance == 80_00
    assert player.move(table, "stand", htmx=False).location == table["path"]
    assert player.move(table, "stand", htmx=False).location == table["path"]
    end = player.get(table["path"])
    assert end.cards == first_cards(table, 6)
    assert end.balance == 120_00


def test_a_house_game_goes_on_and_is_left(upgraded):
    player, table = Browser(upgraded, "Club"), TABLES["house game"]
    assert player.get("/play/club/").location == table["path"]
    end = player.move(table, "stand")
    assert end.cards == first_cards(table, 4)
    assert end.balance == 110_00
    summary = player.post(table["path"] + "leave/", htmx=False).location
    assert summary == table["path"] + "leave/"
    assert player.get(summary).status == 200


def test_a_seed_that_was_committed_to_deals_the_same_cards(upgraded, tmp_path):
    player, table = Browser(upgraded, "李明"), TABLES["betting"]
    assert player.bet(table, CLIENT_SEED).cards == first_cards(table, 3)
    assert player.move(table, "stand").balance == 120_00
    (tmp_path / "history.json").write_bytes(player.get("/history.json").body)
    assert upgraded.run("verify", tmp_path / "history.json").stdout.startswith("2 rounds verified")


def test_a_shared_table_takes_its_last_bet_and_deals(upgraded):
    early, late = Browser(upgraded, "Early"), Browser(upgraded, "Late")
    table = TABLES["shared betting"]
    assert late.bet(table).state == "waiting"
    assert early.move(table, "stand").state == "waiting"
    end = late.move(table, "stand", later=1)
    assert end.cards == first_cards(table, 6)
    assert end.balance == 110_00
    assert early.get(table["path"]).balance == 110_00


def test_a_shared_round_goes_on_in_turn_and_is_polled(upgraded):
    first, second = Browser(upgraded, "First"), Browser(upgraded, "Second")
    table = TABLES["shared playing"]
    poll = f"{table['path']}poll/?round={table['round']}&revision={table['revision']}"
    assert second.get(poll).status == 204
    assert second.move(table, "stand").state == "waiting"
    assert first.move(table, "stand").state == "waiting"
    assert second.get(poll).state == "playing"
    end = second.move(table, "stand", later=1)
    assert end.cards == first_cards(table, 6)
    assert end.balance == 110_00


def test_a_turn_that_ran_out_during_the_upgrade_gets_its_time_back(upgraded):
    player, table = Browser(upgraded, "Asleep"), TABLES["overdue"]
    assert player.get(table["path"]).state == "playing"


def test_guests_come_and_go_and_the_host_rules(upgraded):
    host, guest, newcomer = (Browser(upgraded, name) for name in ("Host", "Guest", "Newcomer"))
    path, seats = TABLES["hosted"]["path"], TABLES["hosted"]["seats"]
    assert newcomer.get(path).state == "waiting"
    assert newcomer.post(path + "sit/").state == "betting"
    newcomer.post(path + "leave/", htmx=False)
    assert newcomer.get(path).state == "waiting"

    visitor = Browser(upgraded)
    visitor.get(path)
    assert visitor.post(path, name="Visitor", htmx=False).location == path
    assert visitor.get(path).state == "betting"

    assert guest.get(path).state == "betting"
    host.post(path + "host/", seat=seats["Guest"])
    assert guest.get(path).state == "waiting"
    host.post(path + "host/", seconds="120")
    assert host.get(path).html.select_one("[name=seconds][aria-pressed=true]")["value"] == "120"
    host.post(path + "host/", close="1")
    assert visitor.get(path).state == "waiting"


def test_a_restore_returns_an_open_stake_and_play_goes_on(restored):
    player, table = Browser(restored, "Split"), TABLES["mid-split"]
    late = player.move(table, "stand")
    assert late.state == "betting"
    assert late.balance == 100_00
    fresh = table | {"round": late.field("round")}
    assert len(player.bet(fresh).cards) >= 3
