from . import stored
from .load import Regular, lost, playing
from .shortcuts import audit


def test_a_backup_taken_during_play_restores_with_open_stakes_returned(
    site, new_site, join, tmp_path, django_db_blocker
):
    thinker = join(site)
    dealt = thinker.bet("10", client_seed=stored.lucky_seed(site, thinker, "T T T 9"))
    crowd = [Regular(join(site, game)) for game in ("classic", "casino") * 2]
    with playing(crowd, pause=0.2) as load:
        load.play_on()
        before = load.confirmed
        site.run("backup", tmp_path / "backup")
        audit(site, django_db_blocker)  # While the books change under it.
        load.play_on()
    assert lost(site, load.confirmed) == []

    copy = new_site()
    copy.run("restore", tmp_path / "backup")
    audit(copy, django_db_blocker)
    assert lost(copy, before) == []
    assert {state for state, _ in stored.bets(copy).values()} == {"finished", "void"}
    assert stored.bets(copy)[dealt.fields["round"], thinker.name][0] == "void"
    with copy, thinker.tab(copy.port) as restored:
        late = restored.move("stand")
        assert late.refusal and (late.state, late.balance) == ("betting", 100_00)
        restored.bet("10", client_seed=stored.lucky_seed(copy, restored, "T T T 9"))
        assert restored.move("stand").balance == 110_00
