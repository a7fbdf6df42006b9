"""The forms that choose a game, or all the rules of one."""

from collections.abc import Mapping
from dataclasses import asdict
from fractions import Fraction
from typing import Any, cast

from django import forms
from django.http import QueryDict
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from tables.engine import PRESETS, Rules
from tables.engine.rules import CHOICES, FIXED_IN_17_UND_4
from tables.models import HouseRules, Player

DEFAULT_RULES = PRESETS["casino"]
OTHER_SPELLINGS = {
    **dict.fromkeys(["true", "on", "1", "ja"], "yes"),
    **dict.fromkeys(["false", "off", "0", "nein"], "no"),
    **dict.fromkeys(["17+4", "17 4"], "17-und-4"),
    **dict.fromkeys(["3/2", "1.5", "1,5"], "3:2"),
    **dict.fromkeys(["6/5", "1.2", "1,2"], "6:5"),
}


def _spelling(value: object) -> str:
    """A rule's value as it stands in an address."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Fraction):
        return f"{value.numerator}:{value.denominator}"
    return str(value)


class RuleField(forms.TypedChoiceField):
    """One of a rule's values. `words` has the labels that differ from the value's spelling."""

    widget = forms.RadioSelect
    default_error_messages = {"invalid_choice": _("“%(value).20s” is not one of the choices.")}

    def __init__(
        self, rule: str, words: Mapping[str, StrOrPromise] | None = None, **kwargs: Any
    ) -> None:
        self.values = {_spelling(value): value for value in CHOICES[rule]}
        labels = {"no": _("No"), "yes": _("Yes"), **(words or {})}
        choices = [(text, labels.get(text, text)) for text in self.values]
        super().__init__(choices=choices, coerce=self.values.__getitem__, **kwargs)

    def respell(self, typed: str) -> str:
        text = typed.strip().lower().removesuffix("%").strip()
        for spelling in (text, OTHER_SPELLINGS.get(text), f"{text}:1"):
            if spelling in self.values:
                return spelling
        return typed.strip()


class RulesForm(forms.Form):
    """Always bound. A rule that is missing is as in `DEFAULT_RULES`.

    Yes and no are radio buttons, since a checkbox that is off would look like a missing rule.
    A rule that the others leave no room for counts as off, and its help text says why.
    """

    use_required_attribute = False

    variant = RuleField(
        "variant", {"blackjack": _("Blackjack"), "17-und-4": "17+4"}, label=_("Game")
    )
    pack = RuleField("pack", {"full": _("52 cards"), "skat": _("Skat, 32 cards")}, label=_("Pack"))
    decks = RuleField("decks", label=_("Decks"))
    blackjack_pays = RuleField("blackjack_pays", label=_("Blackjack pays"))
    dealer_stands_on = RuleField("dealer_stands_on", label=_("Dealer stands on"))
    dealer_hits_soft_17 = RuleField(
        "dealer_hits_soft_17",
        label=_("Dealer hits soft 17"),
        help_text=_("Counts only if the dealer stands on 17."),
    )
    no_hole_card = RuleField("no_hole_card", label=_("No hole card, as in Europe"))
    dealer_wins_ties = RuleField("dealer_wins_ties", label=_("Dealer wins ties"))
    double = RuleField(
        "double",
        {"none": _("Never"), "any": _("Always"), "9-11": "9–11", "10-11": "10–11"},
        label=_("Double on two cards"),
    )
    max_hands = RuleField("max_hands", {"1": _("Never")}, label=_("Split, up to how many hands"))
    double_after_split = RuleField(
        "double_after_split",
        label=_("Double after a split"),
        help_text=_("Counts only if you may both double and split."),
    )
    resplit_aces = RuleField(
        "resplit_aces",
        label=_("Split aces again"),
        help_text=_("Counts only with a split to 3 or 4 hands."),
    )
    surrender = RuleField("surrender", label=_("Late surrender"))
    insurance = RuleField("insurance", label=_("Insurance"))
    penetration = RuleField(
        "penetration",
        {str(share): f"{share} %" for share in CHOICES["penetration"]} | {"0": _("Every round")},
        label=_("Shuffle after this much of the shoe"),
        widget=forms.Select,
    )

    def __init__(self, data: Mapping[str, Any] | None = None, **kwargs: Any) -> None:
        values = self.query_for(DEFAULT_RULES)
        for name, field in self.base_fields.items():
            if isinstance(field, RuleField) and data:
                values[name] = field.respell(data.get(name, "")) or values[name]
        super().__init__(values, **kwargs)

    @staticmethod
    def query_for(rules: Rules) -> dict[str, str]:
        """The query that fills this form with these rules, for `reverse(..., query=...)`."""
        return {name: _spelling(value) for name, value in asdict(rules).items()}

    @cached_property
    def rules(self) -> Rules:
        """Of a valid form."""
        values = {name: self.cleaned_data[name] for name in CHOICES}
        if values["variant"] != "blackjack":
            return Rules(**values | FIXED_IN_17_UND_4)
        values["pack"] = "full"
        values["dealer_hits_soft_17"] &= values["dealer_stands_on"] == 17
        values["double_after_split"] &= values["double"] != "none" and values["max_hands"] > 1
        values["resplit_aces"] &= values["max_hands"] > 2
        return Rules(**values)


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
