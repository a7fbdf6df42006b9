"""A match's record, from its download to `blackjack verify`."""

import pytest

from tables.engine.cards import commitment
from tables.matches.services import lifecycle
from tables.models import Match
from tables.play.services.voiding import void_open_rounds
from tests.conftest import client_of
from tests.markup import text
from tests.matches.helpers import bet, now, play_as_dealt, start_match

pytestmark = pytest.mark.usefixtures("games", "real_shuffle")


def download(match, player):
    return client_of(player).get(f"/matches/{match.pk}/record.json")


def ended(mode="duplicate", names="Ada Bo", rounds=2):
    match, players = start_match(mode, names, slug="shoe")
    play_as_dealt(match, players, rounds)
    lifecycle.end(match.pk, players[0])
    return now(match), players


@pytest.mark.parametrize("mode", Match.Mode.values)
def test_there_is_no_record_before_the_end(mode):
    match, players = start_match(mode)
    play_as_dealt(match, players)
    page = download(match, players[0])
    assert page.status_code == 403
    assert text(page, "h1") == "The match has not ended"


def test_a_duplicate_match_verifies_and_names_its_commitment(verify):
    match, (ada, _bo) = ended()
    document = download(match, ada).json()
    assert [each["match"] for each in document["rounds"]] == [
        {"commitment": match.commitment, "seed": match.seed, "round": number} for number in (1, 2)
    ]
    assert {each["unit"] for each in document["rounds"]} == {"chips"}
    status, said = verify(document)
    assert status == 0
    assert match.commitment in said


def test_a_match_at_one_table_verifies_across_a_void_round(verify):
    match, players = start_match("table", slug="shoe")
    play_as_dealt(match, players, 2)
    bet(match, players[0])
    void_open_rounds()
    play_as_dealt(match, players, 2)
    document = download(match, players[0]).json()
    assert [bool(each["seen"]) for each in document["rounds"]] == [False, True, False, True]
    assert not any("match" in each for each in document["rounds"])
    assert verify(document) == (
        0,
        "4 rounds verified: commitments, cards, moves and payouts all agree.\n",
    )


def test_a_forged_or_malformed_match_is_named(verify):
    match, (ada,) = ended(names="Ada")
    document = download(match, ada).json()
    true = document["rounds"][0]["match"]
    other_seed = {"seed": "0" * 64, "commitment": commitment("0" * 64)}
    for forged, message in [
        (true | {"seed": "0" * 64}, "does not match the match's commitment"),
        (true | other_seed, "the match's seed gives for round 1"),
        (true | {"round": 2}, "the match's seed gives for round 2"),
        *((true | {"round": bad}, "`match.round`") for bad in ("1", True, 0, 1.5, None)),
        *((true | {"seed": bad}, "`match.seed`") for bad in (5, None, "\ud800")),
        ({}, "`match.commitment` is missing"),
        *((bad, "`match` is not an object") for bad in (None, [], "match")),
    ]:
        document["rounds"][0]["match"] = forged
        status, said = verify(document)
        assert status == 1
        assert message in said


def test_a_duplicate_round_has_one_seat_and_a_full_shoe(verify):
    match, (ada,) = ended(names="Ada", rounds=1)
    document = download(match, ada).json()
    (record,) = document["rounds"]
    assert "full shoe" in verify(document | {"rounds": [record | {"seen": ["AS"]}]})[1]
    assert "one seat" in verify(document | {"rounds": [record | {"seats": record["seats"] * 2}]})[1]


def test_a_client_seed_that_changes_in_mid_match_is_caught(verify):
    match, players = start_match(names="Ada")
    play_as_dealt(match, players)
    Match.objects.update(client_seed="the house's choice")
    play_as_dealt(match, players)
    lifecycle.end(match.pk, players[0])
    status, said = verify(download(match, players[0]).json())
    assert status == 1
    assert "it differs in its client seed from number 1" in said
