from typing import cast

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from tables.models import HouseRules, Player


class GameChoiceForm(forms.Form):
    """The start of the forms that open a table or a match."""

    game = forms.ModelChoiceField(
        HouseRules.objects.none(),
        label=_("Game"),
        to_field_name="slug",
        empty_label=None,
    )

    def __init__(self, data: QueryDict | None, player: Player, wanted: str) -> None:
        """`wanted` is the game whose link the player followed, which may be unlisted."""
        super().__init__(data, initial={"game": wanted})
        self.games = HouseRules.objects.offered_to(player.pk)
        if wanted.isprintable():  # PostgreSQL refuses a NUL.
            self.games |= HouseRules.objects.filter(slug=wanted, retired=False)
        cast("forms.ModelChoiceField[HouseRules]", self.fields["game"]).queryset = self.games
