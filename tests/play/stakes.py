from dataclasses import asdict

from tables.engine import PRESETS
from tables.models import HouseRules
from tests.helpers import play_round


def play_insured_split(player):
    """Stakes of 10 + 5 + 10 €. The insurance is lost, and both hands of 20 push."""
    HouseRules.objects.create(name="House", slug="house", **asdict(PRESETS["casino"]))
    return play_round(player, "T A T 9 T T", "insure split stand stand", slug="house")
