"""Rounds that the release left open go on, with the same cards, from the forms that it drew."""

from django.core.management import call_command

from .make import CLIENT_SEED
from .players import TABLES, Returning, first_cards


def test_a_hand_goes_on_after_a_hint(upgraded):
    player, table = Returning(upgraded, "Hand"), TABLES["mid-hand"]
    assert sorted(player.get(table["path"]).cards) == first_cards(table, 3)
    hinted = player.press(table["path"], hint="1", round=table["round"], step=table["step"])
    assert hinted.state == "playing"
    assert player.move_at(table, "hit").state == "playing"
    end = player.move_at(table, "stand", later=1)
    assert sorted(end.cards) == first_cards(table, 5)
    assert end.balance == 110_00


def test_a_split_goes_on_without_javascript_and_counts_once(upgraded):
    player, table = Returning(upgraded, "Split"), TABLES["mid-split"]
    assert player.get(table["path"]).balance == 80_00
    assert player.move_at(table, "stand", htmx=False).location == table["path"]
    assert player.move_at(table, "stand", htmx=False).location == table["path"]
    end = player.get(table["path"])
    assert sorted(end.cards) == first_cards(table, 6)
    assert end.balance == 120_00


def test_a_house_game_goes_on_and_is_left(upgraded):
    player, table = Returning(upgraded, "Club"), TABLES["house game"]
    assert player.get("/play/club/").location == table["path"]
    end = player.move_at(table, "stand")
    assert sorted(end.cards) == first_cards(table, 4)
    assert end.balance == 110_00
    summary = player.press(table["path"] + "leave/", htmx=False).location
    assert summary == table["path"] + "leave/"
    assert player.get(summary).status == 200


def test_a_seed_that_was_committed_to_deals_the_same_cards(upgraded, tmp_path, capsys):
    player, table = Returning(upgraded, "李明"), TABLES["betting"]
    assert sorted(player.bet_at(table, CLIENT_SEED).cards) == first_cards(table, 3)
    assert player.move_at(table, "stand").balance == 120_00
    (tmp_path / "history.json").write_bytes(player.get("/history.json").body)
    call_command("verify", tmp_path / "history.json")
    assert capsys.readouterr().out.startswith("2 rounds verified")


def test_a_shared_table_takes_its_last_bet_and_deals(upgraded):
    early, late = Returning(upgraded, "Early"), Returning(upgraded, "Late")
    table = TABLES["shared betting"]
    assert late.bet_at(table).state == "waiting"
    assert early.move_at(table, "stand").state == "waiting"
    end = late.move_at(table, "stand", later=1)
    assert sorted(end.cards) == first_cards(table, 6)
    assert end.balance == 110_00
    assert early.get(table["path"]).balance == 110_00


def test_a_shared_round_goes_on_in_turn_and_is_polled(upgraded):
    first, second = Returning(upgraded, "First"), Returning(upgraded, "Second")
    table = TABLES["shared playing"]
    poll = f"{table['path']}poll/?round={table['round']}&revision={table['revision']}"
    assert second.get(poll).status == 204
    assert second.move_at(table, "stand").state == "waiting"
    assert first.move_at(table, "stand").state == "waiting"
    assert second.get(poll).state == "playing"
    end = second.move_at(table, "stand", later=1)
    assert sorted(end.cards) == first_cards(table, 6)
    assert end.balance == 110_00


def test_a_turn_that_ran_out_during_the_upgrade_gets_its_time_back(upgraded):
    player, table = Returning(upgraded, "Asleep"), TABLES["overdue"]
    assert player.get(table["path"]).state == "playing"


def test_guests_come_and_go_and_the_host_rules(upgraded):
    host, guest, newcomer = (Returning(upgraded, name) for name in ("Host", "Guest", "Newcomer"))
    path, seats = TABLES["hosted"]["path"], TABLES["hosted"]["seats"]
    assert newcomer.get(path).state == "waiting"
    assert newcomer.press(path + "sit/").state == "betting"
    newcomer.press(path + "leave/", htmx=False)
    assert newcomer.get(path).state == "waiting"

    visitor = Returning(upgraded)
    visitor.get(path)
    assert visitor.press(path, name="Visitor", htmx=False).location == path
    assert visitor.get(path).state == "betting"

    assert guest.get(path).state == "betting"
    host.press(path + "host/", seat=seats["Guest"])
    assert guest.get(path).state == "waiting"
    host.press(path + "host/", seconds="120")
    assert host.get(path).first("[name=seconds][aria-pressed=true]")["value"] == "120"
    host.press(path + "host/", close="1")
    assert visitor.get(path).state == "waiting"


def test_a_restore_returns_an_open_stake_and_play_goes_on(restored):
    player, table = Returning(restored, "Split"), TABLES["mid-split"]
    late = player.move_at(table, "stand")
    assert late.state == "betting"
    assert late.balance == 100_00
    fresh = table | {"round": late.fields["round"]}
    assert len(player.bet_at(fresh).cards) >= 3
