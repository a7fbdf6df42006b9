"""The records of a shoe's rounds, each alone and as a chain."""

import hashlib
import json

import pytest

from tables.models import HouseRules
from tables.records.write import record
from tests.helpers import play_round, table_of
from tests.shoes import play_at, small_shoe

JUNK = [None, 7, True, "", "AS KD", {}, {"AS": 1}, [None], [["AS"]], [7], ["\ud800"], [""]]


@pytest.fixture
def check(verify):
    return lambda *rounds: verify({"format": "blackjack-rounds", "version": 1, "rounds": rounds})


@pytest.fixture
def deal(games):
    """Plays a player's first rounds at the small shoe, and gives their records."""
    small_shoe()

    def records(player, count):
        table = table_of(player, "small")
        return [record(play_at(table, player).bets.get()) for _ in range(count)]

    return records


def with_seen(round_, seen):
    """As a forger would do it, with a hash that fits."""
    return round_ | {"seen": seen, "seen_hash": hashlib.sha256(" ".join(seen).encode()).hexdigest()}


def test_the_history_of_two_shoes_verifies(deal, player, owner, verify):
    assert len({round_["shoe"] for round_ in deal(player, 8)}) == 2
    assert verify(owner.get("/history.json").getvalue())[1].startswith("8 rounds verified")


def test_a_round_verifies_alone_as_soon_as_it_ends(deal, player, owner, verify):
    last = deal(player, 2)[-1]
    download = owner.get(f"/rounds/{last['id']}/record.json").getvalue()
    assert json.loads(download)["rounds"][0]["seen"]
    assert verify(download)[0] == 0


def test_a_file_may_skip_repeat_and_reorder_rounds(deal, player, check):
    first, second, _third, fourth = deal(player, 4)
    assert check(fourth, first, second, first)[0] == 0


def test_a_game_without_a_shoe_has_the_released_fields(player):
    assert not {"shoe", "seen", "seen_hash"} & record(play_round(player).bets.get()).keys()


def test_a_changed_seen_fails_by_its_hash(deal, player, check):
    round_ = deal(player, 2)[1]
    seen = round_["seen"]
    for changed in (seen[::-1], seen[1:], [*seen, "AS"], ["XX", *seen[1:]], []):
        assert "do not match their hash" in check(round_ | {"seen": changed})[1]


def test_a_forged_seen_that_deals_the_same_cards_is_caught_by_an_earlier_round(deal, player, check):
    first, _second, third = deal(player, 3)
    forged = with_seen(third, third["seen"][::-1])
    assert check(forged)[0] == 0
    code, output = check(forged, first)
    assert code == 1
    assert f"Round {third['id']} (number 1 in the file): `seen` does not begin with" in output


def test_two_deals_from_the_same_place_in_a_shoe_fail(deal, player, check):
    rounds = deal(player, 8)
    first, restarted = [round_ for round_ in rounds if not round_["seen"]]
    assert "does not begin with" in check(first, restarted | {"shoe": first["shoe"]})[1]


def test_a_shoe_keeps_its_rules(deal, player, check):
    first, second = deal(player, 2)
    deeper = second | {"rules": second["rules"] | {"penetration": 85}}
    assert "its rules are not those of number 1" in check(first, deeper)[1]


def test_a_seen_that_no_shoe_can_have_is_named(deal, player, check):
    round_ = deal(player, 1)[0]
    assert "more of AS than the shoe holds" in check(with_seen(round_, ["AS", "AS"]))[1]
    assert "'1X' is no card" in check(with_seen(round_, ["1X"]))[1]
    assert "a shuffle comes at 26" in check(with_seen(round_, ["AS"] * 26))[1]


def test_cards_cannot_be_missing_from_a_game_without_a_shoe(player, check):
    round_ = with_seen(record(play_round(player).bets.get()), ["5S"])
    assert "shuffle for every round" in check(round_)[1]


@pytest.mark.parametrize("field", ["seen", "seen_hash", "shoe"])
def test_junk_in_a_field_of_the_shoe_names_the_field(deal, player, check, field):
    round_ = deal(player, 2)[1]
    for junk in JUNK:
        if (field, junk) != ("shoe", "AS KD"):  # Any text can be an id.
            assert f"`{field}`" in check(round_ | {field: junk})[1], junk
    del round_[field]
    assert f"the field '{field}' is missing" in check(round_)[1]


@pytest.mark.parametrize("address", ["shoe", "european", "skat"])
def test_an_operators_game_verifies_under_a_later_presets_address(player, check, address):
    HouseRules.objects.filter(slug=address).update(slug=f"{address}-2")
    HouseRules.objects.create(name="Our own", slug=address, decks=2)
    assert check(record(play_at(table_of(player, address), player).bets.get()))[0] == 0
