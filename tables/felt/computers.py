"""What pages say of computer players. The template felt/name.html draws their names."""

from django.utils.translation import gettext as _


def how_it_plays(bot: str) -> str:
    return {
        "chart": _("Always follows the strategy chart."),
        "counter": _("Follows the chart. In a shoe it counts, and raises its bet."),
        "cautious": _("Never takes a card that could bust it."),
        "dealer": _("Draws and stands just as the dealer does."),
    }[bot]


def name_in_words(name: str, bot: str) -> str:
    """A player's name where no emblem can be drawn. A person has no `bot`."""
    return _("%(name)s (computer)") % {"name": name} if bot else name
