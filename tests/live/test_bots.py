"""`blackjack bot` and curl, at a real server."""

import itertools
import shutil
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tables.bots.remote import Site as Remote
from tests.bots.examples import examples
from tests.http_client import PATIENCE

from .site import environment, free_port, wait_until

_numbers = itertools.count(1)


def new_token(client):
    page = client.post("/account/bots/", {"name": f"Bot {next(_numbers)}"})
    return page.html.css_first("[data-token]").text()


@pytest.fixture
def run_bot(tmp_path, monkeypatch):
    """Runs the docs' first bot. `out` has what it has printed."""
    (file := tmp_path / "mybot.py").write_text(examples("python")[0])

    def run(token, site_url, *arguments):
        monkeypatch.setenv("BLACKJACK_TOKEN", token)
        call_command("bot", str(file), "--site", site_url, *arguments, stdout=run.out)
        return run.out.getvalue()

    run.out = StringIO()
    return run


def test_a_bot_waits_for_the_start_and_plays_a_person_to_the_end(site, join, run_bot):
    host, token = join(site), new_token(join(site))
    form = {"game": "classic", "mode": "table", "rounds": 5, "bots": "on"}
    match = host.post("/matches/new/", form).location
    code = host.get(match).html.css_first("#match-code").text()
    with ThreadPoolExecutor() as threads:
        bot = threads.submit(run_bot, token, f"127.0.0.1:{site.port}/", "--match", *code.split())
        wait_until(lambda: bot.done() or "’s bot)" in host.get(match).text)
        host.post(f"{match}start/", {})
        host.visit(f"{match}play/")

        def plays_on():
            if host.look().state in ("betting", "playing"):
                host.bet() if host.page.state == "betting" else host.move("stand")
            return host.page.state == "game-over"

        wait_until(plays_on)
        assert "waits for the start" in bot.result(PATIENCE) and "played 5 rounds" in bot.result()


def test_lost_answers_and_a_restart_double_nothing(new_site, join, run_bot, monkeypatch):
    send, requests = Remote._send, itertools.count(1)
    with new_site() as site:
        owner = join(site)

        def unreliable(*arguments):
            answer, number = send(*arguments), next(requests)
            if number == 8:
                site.kill()
                threads.submit(site.start)
            if number in (3, 6, 8):
                raise ConnectionResetError
            return answer

        monkeypatch.setattr(Remote, "_send", unreliable)
        with ThreadPoolExecutor() as threads:
            printed = run_bot(new_token(owner), site.url, "--game", "casino", "--rounds", "8")
        assert "Trying again" in printed and "has played 8 rounds" in printed
        assert "8 rounds" in " ".join(owner.get("/account/bots/").text.split())


def test_a_wrong_token_address_or_code_takes_one_line(site, join, run_bot):
    token, game = new_token(join(site)), ("--game", "casino")
    for arguments, words in [
        (("", site.url, *game), "Set BLACKJACK_TOKEN"),
        ((token[:-1], site.url, *game), "knows no such token"),
        ((token, f"http://127.0.0.1:{free_port()}", *game), "No blackjack site answers"),
        ((token, f"{site.url}/tools", *game), "No blackjack site answers"),
        ((token, "http://[", *game), "No blackjack site answers"),
        ((token, site.url, "--match", "XXXXXX"), "No open match has this code"),
        ((token, site.url, "--game", "poker"), "Choose from: 17-und-4"),
    ]:
        with pytest.raises(CommandError, match=words) as refusal:
            run_bot(*arguments)
        assert "\n" not in str(refusal.value)


def test_waiting_bots_hold_no_thread(site, join):
    """Twice as many wait as the server has threads. A page still loads, and then all are woken."""
    host, owner = join(site), join(site)
    match = host.post(
        "/matches/new/", {"game": "classic", "mode": "duplicate", "rounds": 5, "bots": "on"}
    ).location
    bot = Remote(site.url, new_token(owner), print)
    seat = bot.ask("seats", {"match": match})
    waiting = f"seats/{seat['id']}?after={seat['version']}&wait=30"
    with ThreadPoolExecutor(16) as threads:
        answers = [threads.submit(bot.ask, waiting, wait=30) for _request in range(16)]
        time.sleep(0.5)
        assert host.get("/").status == 200 and not any(answer.done() for answer in answers)
        host.post(f"{match}start/", {})
        assert {answer.result()["state"] for answer in answers} == {"betting"}


@pytest.mark.skipif(not shutil.which("curl"), reason="needs curl")
def test_the_docs_example_plays_a_round_with_curl_alone(site, join):
    script = next(example for example in examples("sh") if "curl" in example)
    variables = environment(SITE=site.url, BLACKJACK_TOKEN=new_token(join(site)), no_proxy="*")
    printed = subprocess.check_output(
        ["sh", "-ec", script], env=variables, text=True, timeout=PATIENCE
    )
    assert '"rounds_done": 1' in printed and '"last_round": {"net": ' in printed
