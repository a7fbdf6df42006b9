from tables.models import Round
from tests.helpers import move
from tests.markup import text
from tests.play.shared_table import deal, gather


def test_a_bets_page_lists_only_its_own_seats_moves(staff, games):
    def moves(player):
        page = staff.get(f"/admin/tables/bet/{player.bets.get().pk}/change/")
        return text(page, ".field-moves .readonly")

    table, (ada, bo) = gather("Ada Bo")
    deal(table, [ada, bo], "5 T T 5 T 7 9")
    move(table, ada, "hit")
    assert (moves(ada), moves(bo)) == ("Hit", "-")
    move(table, ada, "stand")
    move(table, bo, "stand")
    assert (moves(ada), moves(bo)) == ("Hit, Stand", "Stand")
    Round.objects.exclude(moves="").update(moves="split")
    assert "cannot be replayed" in moves(bo)
