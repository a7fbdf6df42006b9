"""A small site with one of everything, made through the real services."""

from django.contrib.auth.models import Group, Permission
from django.db import transaction

from tables.accounts.services import login_codes, players, renaming
from tables.coach.counting_drills import Grade
from tables.coach.course import stages_of
from tables.coach.drills import parse_drill
from tables.core import ledger
from tables.engine import Move
from tables.history import services as round_links
from tables.matches.services import entries, lifecycle
from tables.models import (
    Account,
    Bet,
    HouseRules,
    Match,
    Player,
    Round,
    Seat,
    SiteDetails,
    Table,
    Transfer,
)
from tables.models.daily import today
from tables.play.services import bets_and_moves
from tables.play.services.table_state import TableState
from tables.trainer.counting import services as counting_drills
from tables.trainer.course import services as course
from tables.trainer.daily import services as daily
from tables.trainer.guests import services as guests
from tables.trainer.progress.services import record_answer
from tests.groups.helpers import new_group
from tests.helpers import move, new_player, play_round, rig, set_balance
from tests.matches.helpers import bet as bet_in
from tests.matches.helpers import play_as_dealt


def table_with_a_bet(first, second):
    """Two seats, of which one has bet and waits for the other."""
    game = HouseRules.objects.get(slug="casino")
    table = Table.objects.create(game=game, host=first, size=2)
    Seat.objects.create(table=table, player=first, position=1)
    Seat.objects.create(table=table, player=second, position=0)
    round_ = Round.objects.create(table=table)
    with transaction.atomic():
        account = Account.objects.get(player=first)
        bet = Bet.objects.create(
            account=account,
            round=round_,
            player=first,
            game=game,
            position=1,
            amount=200,
            staked=200,
        )
        ledger.save(account, ledger.enter(account, Transfer.Kind.BET, 200, bet=bet))
    return table


def populate(player, other):
    """Returns the rounds by name."""
    SiteDetails.objects.create(name="Café 21", legal_notice="Straße 1\n\nKöln", privacy="Kurz.")
    rounds = {
        "won": play_round(player),
        "lost": play_round(player, "T T 9 T"),
        "doubled": play_round(other, "T T T 9", "double", slug="casino"),
        "shoe": play_round(other, slug="shoe"),
        "open": play_round(player, "T T T 9 T", "split", slug="casino"),
    }
    table = table_with_a_bet(player, other)
    rig(table, "T T T T T 9", client_seed="\n")
    rounds["shared"] = TableState.load(table.pk).round
    bets_and_moves.place_bet(table.pk, other, rounds["shared"].pk, 300)
    move(table, other, "stand")
    move(table, player, "stand")
    rounds["betting"] = table_with_a_bet(other, player).rounds.get()

    round_links.make_round_link(rounds["won"].bets.get())
    daily.answer(player, today(), 0, Move.STAND)
    casino = HouseRules.objects.get(slug="casino")
    record_answer(player, casino, parse_drill(casino.rules, "TS 2H 9D"), Move.STAND)
    counting_drills.keep_answer(player, "index", 2**62, "stand", Grade(right=True, found=False))
    course.start(player, casino, stages_of(casino.strategy)[0])
    course.answer(player.course_runs.get(), Move.HIT)
    course.start(guests.find_or_create("a browser", ""), casino, stages_of(casino.strategy)[0])
    set_balance(other, 12_345)
    group = Group.objects.create(name="Tellers")
    group.permissions.add(Permission.objects.get(codename="view_transfer"))
    other.groups.add(group)
    renaming.rename(new_player("Tpyo"), "Typo", "renamed")
    club = new_group(player, members=[other])
    Player.objects.filter(pk=other.pk).update(made_in_group=club)
    login_codes.give(other, other, "a form")
    gone = new_player("Gone")
    rounds["orphaned"] = table_with_a_bet(gone, other).rounds.get()
    players.delete_player(gone)
    return rounds


def add_matches(host, guest):
    """Returns the matches by name. The host has a stake in play in the two that are running."""

    def new(mode, slug, rounds_played=None):
        match = lifecycle.open_match(
            host, HouseRules.objects.get(slug=slug).pk, mode=mode, rounds=5
        )
        Match.objects.filter(pk=match.pk).update(seed="5eed" * 16)
        entries.join(match.pk, guest)
        if rounds_played:
            lifecycle.start(match.pk, host, "host's seed")
            play_as_dealt(match, [host, guest], rounds_played)
        return match

    made = {
        "ended": new("duplicate", "shoe", 2),
        "duplicate": new("duplicate", "casino", 1),
        "table": new("table", "shoe", 1),
        "waiting duplicate": new("duplicate", "casino"),
        "waiting table": new("table", "casino"),
    }
    Match.objects.filter(pk=made["ended"].pk).update(
        group=new_group(host, members=[guest]), season=1
    )
    play_as_dealt(made["ended"], [host], 3)
    lifecycle.end(made["ended"].pk, host)
    bet_in(made["duplicate"], host)
    bet_in(made["table"], host)
    return made
