"""A shoe through the audit, a void round, and the update that brought it."""

import uuid
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from tables.engine import PRESETS
from tables.models import HouseRules, Round
from tables.play.services import voiding
from tests.helpers import open_round, table_of
from tests.play.shared_table import gather
from tests.shoes import bet_at, play_at, small_shoe

from .helpers import audit, faults

LATER_PRESETS = ("shoe", "european", "skat")


@pytest.fixture
def table(player):
    small_shoe()
    return table_of(player, "small")


def change(round_, **fields):
    Round.objects.filter(pk=round_.pk).update(**fields)


def test_the_audit_follows_shoes_across_a_shuffle(table, player):
    assert len({play_at(table, player).shoe for _ in range(8)}) == 2
    assert "No faults" in audit()


def test_the_audit_names_discards_that_were_never_dealt(table, player):
    play_at(table, player)
    second = play_at(table, player)
    change(second, seen=" ".join(reversed(second.seen.split())))  # It still replays.
    assert f"Round {second.pk}: its {len(second.seen_cards)} seen cards are not" in faults()


def test_the_audit_names_a_shuffle_that_came_early(table, player):
    play_at(table, player)
    change(open_round(table), seen="", shoe=None)
    assert "its 0 seen cards are not" in faults()


def test_the_audit_names_a_changed_id_of_a_shoe(table, player):
    first = play_at(table, player)
    change(open_round(table), shoe=uuid.uuid4())
    assert f"but should be {first.shoe}" in faults()


def test_the_audit_names_a_shoe_without_an_id(table, player):
    change(play_at(table, player), shoe=None)
    assert "has no new id" in faults()


def test_the_audit_names_cards_missing_from_a_game_without_a_shoe(player):
    change(open_round(table_of(player)), seen="AS")
    assert "its 1 seen cards are not the 0" in faults()


def test_the_audit_names_junk_among_the_seen_cards(table, player):
    change(play_at(table, player), seen="junk")
    assert "'junk' is no card" in faults()


@pytest.mark.parametrize("dealt", [False, True])
@pytest.mark.parametrize("names", ["Ada", "Ada Bo"])
def test_after_a_restore_a_table_has_a_new_full_shoe(games, names, dealt):
    table, players = gather(names, "shoe")
    before = play_at(table, *players)
    if dealt:
        assert bet_at(table, *players).state == "playing"
    voiding.void_open_rounds()
    after = play_at(table, *players)
    assert after.seen == ""
    assert after.shoe not in (None, before.shoe)
    assert "No faults" in audit()


@pytest.mark.parametrize("seen", ["junk", "AS AS"])
def test_a_damaged_shoe_blocks_its_table_until_it_is_void(table, player, owner, seen):
    play_at(table, player)
    round_ = open_round(table)
    change(round_, seen=seen)
    bet = {"move": "deal", "bet": "1", "round": round_.pk}
    owner.get("/")
    assert owner.post(table.get_absolute_url(), bet).status_code == 409
    voiding.void_broken_round(round_.pk)
    assert play_at(table, player).seen == ""
    assert "No faults" in audit()


def test_a_sound_shoe_cannot_be_voided(table, player):
    play_at(table, player)
    assert voiding.broken_rounds() == []


def update(*own_games):
    """Runs the migration on a site that has these games, and gives those that it adds."""
    HouseRules.objects.filter(slug__in=LATER_PRESETS).delete()
    for slug, name in own_games:
        HouseRules.objects.create(slug=slug, name=name)
    known = list(HouseRules.objects.values_list("pk", flat=True))
    migration = import_module("tables.migrations.0017_more_presets")
    migration.add_presets(apps, SimpleNamespace(connection=connection))
    return list(HouseRules.objects.exclude(pk__in=known))


def test_the_update_adds_the_presets_with_their_rules(games):
    added = {game.slug: game.rules for game in update()}
    assert added == {slug: PRESETS[slug] for slug in LATER_PRESETS}


def test_an_operators_game_keeps_its_address_and_rules(games):
    added = update(("shoe", "Ours"), ("skat", "Skat night"), ("skat-2", "Skat day"))
    assert [game.slug for game in added] == ["shoe-2", "european", "skat-3"]
    assert HouseRules.objects.get(slug="shoe").rules == PRESETS["classic"]


def test_an_operators_game_keeps_its_name(games):
    european = update(("euro", "european Blackjack"))[1]
    assert european.name == "European blackjack 2"
    assert european.slug == "european"
