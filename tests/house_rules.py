"""The games that the reference data names: the presets, and three with later rules."""

from dataclasses import replace

from tables.engine import PRESETS, Rules

GAMES = {
    **PRESETS,
    "shoe": replace(PRESETS["casino"], dealer_hits_soft_17=True, resplit_aces=True),
    "european": replace(
        PRESETS["casino"], no_hole_card=True, double="9-11", max_hands=2, surrender=False
    ),
    "skat": Rules(variant="17-und-4", blackjack_pays=1, pack="skat"),
}
