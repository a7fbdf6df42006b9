"""The five places of the navigation, and which of them a page belongs to."""

from typing import NamedTuple

from django.urls import ResolverMatch, reverse
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise


class Place(NamedTuple):
    icon: str
    label: StrOrPromise
    url_name: str
    holds: tuple[str, ...]  # The pages whose views are in these modules.


PLACES = (
    Place("play", pgettext_lazy("place", "Play"), "home", ("lobby.views.home", "play")),
    Place("learn", pgettext_lazy("place", "Learn"), "learn", ("trainer",)),
    Place(
        "friends",
        pgettext_lazy("place", "Friends"),
        "friends",
        ("lobby.views.friends", "matches", "groups", "play.views.shared"),
    ),
    Place(
        "tools",
        pgettext_lazy("place", "Tools"),
        "tools",
        (
            "lobby.views.tools",
            "games",
            "trainer.calculator",
            "trainer.planner",
            "accounts.views.bots",
        ),
    ),
    Place("me", pgettext_lazy("place", "Me"), "me", ("lobby.views.me", "history", "accounts")),
)


class PlaceLink(NamedTuple):
    place: Place
    url: str
    current: bool


def place_links(page: ResolverMatch | None) -> list[PlaceLink]:
    """A link to each place. The current one is that with the closest module to the page's view."""
    view = page.func.__module__.removeprefix("tables.") if page else ""
    holders = {held: place for place in PLACES for held in place.holds if view.startswith(held)}
    current = holders[max(holders, key=len)] if holders else None
    return [PlaceLink(place, reverse(place.url_name), place is current) for place in PLACES]
