import pytest

from tables.core.refusals import Code, Refused
from tables.engine import Move
from tables.models import Seat
from tables.models.tables import Reaction
from tables.play.services import bets_and_moves, deadlines, reactions
from tables.play.services.commit import commit
from tests.clock import wait
from tests.helpers import new_player
from tests.play.shared_table import deal, gather


@pytest.fixture
def three(games):
    return gather()


def react(table, player, sent_before=0, reaction=Reaction.WOW):
    reactions.react(table.pk, player, reaction, sent_before)


def refusal(*args):
    with pytest.raises(Refused) as refused:
        react(*args)
    return refused.value.code


def sent(player):
    return Seat.objects.get(player=player).reactions_sent


def test_a_reaction_changes_the_revision_that_streams_watch(three):
    table, (ada, *_) = three
    before = deadlines.load_and_settle(table.pk).round
    react(table, ada)
    after = deadlines.load_and_settle(table.pk).round
    assert after.revision == before.revision + 1
    assert after.changed_at > before.changed_at


def test_each_player_can_send_one_every_three_seconds(three):
    table, (ada, bo, _) = three
    react(table, ada)
    react(table, bo)
    assert refusal(table, ada, 1) is Code.REACTION_TOO_SOON
    wait(3)
    react(table, ada, 1)
    assert sent(ada) == 2


def test_an_old_form_counts_once_even_after_later_reactions(three):
    table, (ada, *_) = three
    react(table, ada)
    wait(3)
    react(table, ada, 1)
    wait(3)
    assert refusal(table, ada, 0) is Code.STALE


def test_two_sendings_at_the_same_moment_count_once(three, monkeypatch):
    table, (ada, *_) = three
    before = deadlines.load_and_settle(table.pk).round.revision

    def commit_after_the_other(state):
        monkeypatch.setattr(reactions, "commit", commit)
        react(table, ada)
        commit(state)

    monkeypatch.setattr(reactions, "commit", commit_after_the_other)
    react(table, ada)
    assert deadlines.load_and_settle(table.pk).round.revision == before + 1


def test_one_who_only_watches_cannot_react(three):
    assert refusal(three[0], new_player("Di")) is Code.REACTION_NEEDS_SEAT


def test_a_reaction_leaves_the_turn_and_its_clock_alone(three):
    table, players = three
    before = deal(table, players).round
    wait(10)
    react(table, players[1])
    assert deadlines.load_and_settle(table.pk).round.deadline == before.deadline
    state = bets_and_moves.make_move(table.pk, players[0], before.pk, before.step, Move.STAND)
    assert state.round.moves == "stand"


def test_reactions_do_not_keep_an_idle_table_alive(three):
    table, (ada, *_) = three
    wait(29 * 60)
    react(table, ada)
    wait(61)
    assert deadlines.load_and_settle(table.pk).seats == []
