"""The main things are within three taps of any page but a table, as a phone shows it."""

from functools import cache
from urllib.parse import urljoin

from tables.matches.services import lifecycle
from tables.models import HouseRules, Match
from tests.helpers import play_round
from tests.lobby.test_friends import open_match
from tests.markup import select

PLACES = ["/", "/learn/", "/friends/", "/tools/", "/me/"]
PAGES = [
    *PLACES,
    "/learn/how-to-play/",
    "/learn/how-to-play/1/",
    "/learn/how-to-play/ready/",
    "/games/casino/",
    "/games/casino/course/",
    "/games/casino/practice/",
    "/games/casino/progress/",
    "/games/casino/statistics/",
    "/games/casino/leaderboard/",
    "/games/shoe/counting/?drill=true",
    "/daily/",
    "/calculator/",
    "/own-table/",
    "/tables/new/",
    "/matches/new/",
    "/history/",
    "/account/",
    "/no-such-page/",
]


def links_in_sight(page):
    """Leaves out links that must be unfolded, and the places where a phone hides their bar."""
    hidden = "details a, [data-places] a" if select(page, ".room") else "details a"
    here = page.wsgi_request.get_full_path()
    return {urljoin(here, link["href"]) for link in select(page, f"a[href]:not({hidden})")}


def test_the_main_things_are_within_three_taps(owner, player):
    play_round(player, slug="casino")
    match = open_match(player)
    lifecycle.end_now(Match.objects.all())
    wanted = {
        "/tables/new/",
        "/games/casino/",
        "/games/casino/course/",
        "/calculator/",
        match.get_absolute_url(),
        "/games/casino/leaderboard/",
    }
    links_of = cache(lambda url: links_in_sight(owner.get(url, follow=True)))
    for start in [*PAGES, match.get_absolute_url()]:
        reached = links_of(start)
        for _tap in (2, 3):
            places = [url for url in reached if url.partition("?")[0] in PLACES]
            reached = reached.union(*map(links_of, places))
        assert wanted - reached == set(), start


def test_the_places_open_with_no_game_on_offer(owner, visitor, player):
    play_round(player)
    HouseRules.objects.update(retired=True)
    for client in (owner, visitor):
        for url in PLACES:
            assert client.get(url, {"game": "\0"}).status_code == 200, url
        for url in PAGES:
            assert client.get(url, follow=True).status_code in (200, 404), url
