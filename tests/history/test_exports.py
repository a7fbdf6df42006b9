import csv
import gc
import io
import json
import weakref
from datetime import UTC, datetime
from fractions import Fraction

import pytest
from django.db import connection
from django.db.models.signals import post_init
from django.test.utils import CaptureQueriesContext
from django.utils import timezone, translation

from tables.engine import PRESETS, Deck, Game, Rules
from tables.engine.cards import commitment
from tables.history.views import exports
from tables.models import Bet, HouseRules, Round
from tables.records.write import record
from tests.helpers import play_round
from tests.play.stakes import play_insured_split

LOSS = "T T 9 T"
PATHS = ["/history.csv", "/history.json"]


def table(response, delimiter=","):
    text = response.getvalue().decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text, newline=""), delimiter=delimiter))


def rounds(client, query=""):
    return json.loads(client.get(f"/history.json{query}").getvalue())["rounds"]


def test_csv_has_every_stake_and_payout(owner, player):
    play_insured_split(player)
    [row] = table(owner.get("/history.csv"))
    columns = ["Bet", "Double", "Split", "Insurance", "Staked", "Payout", "Net", "Balance"]
    amounts = " ".join(row[name] for name in columns)
    assert amounts == "10.00 0.00 10.00 5.00 25.00 20.00 -5.00 95.00"
    assert [hand.split() for hand in row["Your cards"].split("|")] == player.bets.get().hands


def test_csv_keeps_the_players_language_and_zone_while_it_streams(owner, player):
    play_round(player, LOSS, bet=750)
    Round.objects.filter(state="finished").update(finished_at=datetime(2025, 7, 1, 23, tzinfo=UTC))
    owner.cookies["zone"] = "Europe/Berlin"
    response = owner.get("/history.csv", headers={"accept-language": "de"})
    translation.deactivate()
    timezone.deactivate()
    [row] = table(response, ";")
    assert row["Zeit (Europe/Berlin)"] == "2025-07-02 01:00:00"
    assert (row["Einsatz"], row["Netto"]) == ("7,50", "-7,50")


def test_csv_tells_excel_its_encoding(owner):
    assert owner.get("/history.csv").getvalue().startswith(b"\xef\xbb\xbfRound,")


@pytest.mark.parametrize(
    ("name", "cell"),
    [("=1+1", "'=1+1"), (" @A1", "' @A1"), ("-2", "'-2"), ("a;+1", "a;'+1"), ("17+4!", "17+4!")],
)
def test_a_games_name_is_never_a_formula(owner, player, name, cell):
    play_round(player)
    HouseRules.objects.filter(slug="classic").update(name=name)
    assert table(owner.get("/history.csv"))[0]["Game"] == cell


def test_json_is_enough_to_replay_a_round(owner, player):
    play_insured_split(player)
    [entry] = rounds(owner)
    [seat] = entry["seats"]
    assert entry["rules"]["blackjack_pays"] == "3/2"
    rules = Rules(**entry["rules"] | {"blackjack_pays": Fraction(3, 2)})
    assert rules == PRESETS["casino"]
    assert entry["commitment"] == commitment(entry["server_seed"])
    deck = Deck.seeded(entry["server_seed"], seat["client_seed"], rules.decks)
    game = Game(rules, deck, [seat["bet"]])
    for move in entry["moves"]:
        game.play(move)
    assert entry["dealer"] == [card.code for card in game.dealer.hand.cards]
    assert seat["hands"] == [[card.code for card in hand.cards] for hand in game.players[0].hands]
    assert (seat["staked"], seat["payout"], seat["net"], entry["balance"]) == (
        2500,
        2000,
        -500,
        9500,
    )
    assert [(each["kind"], each["amount"]) for each in entry["transfers"]] == [
        ("bet", 1000),
        ("insure", 500),
        ("split", 1000),
        ("payout", 2000),
    ]


def test_a_record_has_the_stored_outcome_and_can_leave_out_the_balance(player):
    play_round(player)
    player.bets.update(payout=1)
    entry = record(player.bets.get(), private=False)
    assert entry["seats"][0]["payout"] == 1
    assert "balance" not in entry


def test_other_seats_have_no_name_or_balance(owner, player, other):
    round_ = play_round(player)
    player.bets.update(position=3)
    Bet.objects.create(
        round=round_,
        player=other,
        account=other.account,
        game=round_.table.game,
        amount=1,
        staked=1,
        balance_after=7654321,
    )
    [entry] = rounds(owner)
    assert (len(entry["seats"]), entry["seat"]) == (2, 1)
    assert other.name not in str(entry)
    assert "7654321" not in str(entry)


def test_an_open_round_is_never_exported(owner, player):
    play_round(player, moves="")
    assert rounds(owner) == table(owner.get("/history.csv")) == []
    with pytest.raises(ValueError, match="secret"):
        record(player.bets.get())


def test_exports_follow_the_filter_across_batches(owner, player, monkeypatch):
    monkeypatch.setattr(exports, "BATCH", 2)
    ids = [str(play_round(player, ranks).pk) for ranks in [LOSS, "T T T T", LOSS, LOSS]]
    del ids[1]
    assert [entry["id"] for entry in rounds(owner, "?result=lost")] == ids
    assert [row["ID"] for row in table(owner.get("/history.csv?result=lost"))] == ids


def test_a_stranger_gets_an_empty_file(stranger, player):
    play_round(player)
    document = json.loads(stranger.get("/history.json").getvalue())
    assert document == {"format": "blackjack-rounds", "version": 1, "rounds": []}
    assert table(stranger.get("/history.csv")) == []


@pytest.mark.parametrize("path", PATHS)
def test_a_visitor_is_asked_to_log_in(visitor, path):
    assert visitor.get(path).url == f"/login/?next={path}"


@pytest.mark.parametrize("path", PATHS)
def test_rounds_are_read_while_streaming_and_a_batch_at_a_time(owner, player, path):
    counts = []
    for _ in range(3):
        play_round(player)
        response = owner.get(path)
        with CaptureQueriesContext(connection) as captured:
            response.getvalue()
        counts.append(len(captured))
    assert 0 < counts[0] == counts[2]


@pytest.mark.parametrize("path", PATHS)
def test_old_batches_do_not_stay_in_memory(owner, player, monkeypatch, path):
    monkeypatch.setattr(exports, "BATCH", 1)
    for _ in range(5):
        play_round(player)
    loaded = []

    def note(instance, **_):
        loaded.append(weakref.ref(instance))

    post_init.connect(note, Round)
    gc.disable()  # A server's collector comes by too seldom to be counted on.
    try:
        owner.get(path).getvalue()
        assert len(loaded) == 5
        assert sum(alive() is not None for alive in loaded) <= 2
    finally:
        gc.enable()
        post_init.disconnect(note, Round)
