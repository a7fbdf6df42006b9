"""The calculator's query string: the cards, and the key that was pressed, if any."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables.coach import notation
from tables.coach.question import PLACES, Question
from tables.engine import Move
from tables.engine.cards import RANK_NAMES
from tables.models import HouseRules

KEYS = ("add", "choose", "remove", "undo", "clear", "calculate")
_PLACES = [(place, place) for place in PLACES]


class CardsField(forms.CharField):
    """Cleans to a string of ranks, such as "T6"."""

    widget = forms.TextInput(
        {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
    )

    def to_python(self, value: Any) -> str:
        try:
            return "".join(card.rank for card in notation.parse_cards(value or ""))
        except notation.NoCard as error:
            text = gettext("“%(word).20s” is no card. Use A, 2 to 10, J, Q and K.")
            raise forms.ValidationError(text, params={"word": error.word}) from None
        except notation.TooManyCards:
            text = gettext("That is too long: at most %(cards)d cards, in %(most)d characters.")
            limits = {"cards": notation.MOST_CARDS, "most": notation.MOST_CHARACTERS}
            raise forms.ValidationError(text, params=limits) from None


class CardsForm(forms.Form):
    game = forms.ModelChoiceField(
        HouseRules.objects.all(),
        to_field_name="slug",
        required=False,
        widget=forms.HiddenInput,
        error_messages={"invalid_choice": _("There is no game “%(value).40s”. Choose another.")},
    )
    hand = CardsField(label=_("Your hand"), required=False)
    upcard = CardsField(label=_("Upcard"), required=False)
    seen = CardsField(
        label=_("Cards seen"),
        required=False,
        help_text=_("Such as “10 6”, “A,7” or “K♥ 5♣”. “12x5” is twelve fives."),
    )

    def clean_upcard(self) -> str:
        upcard: str = self.cleaned_data["upcard"]
        if len(upcard) > 1:
            text = gettext("The upcard is one card, but this reads as %(count)d.")
            raise forms.ValidationError(text, params={"count": len(upcard)})
        return upcard


class KeyForm(forms.Form):
    """No person types these, so a value that makes no sense is left out without a word."""

    to = forms.ChoiceField(choices=_PLACES)
    choose = forms.ChoiceField(choices=_PLACES)
    add = forms.ChoiceField(choices=list(RANK_NAMES.items()))
    remove = forms.ChoiceField(
        choices=[(f"{place}:{rank}", rank) for place in PLACES for rank in RANK_NAMES]
    )
    undo = forms.BooleanField()

    def press(self, question: Question) -> Question:
        self.is_valid()
        key = self.cleaned_data
        if place := key.get("choose") or key.get("to"):
            question = question.choose(place)
        if "add" in key:
            return question.add(key["add"])
        if "remove" in key:
            return question.remove(*key["remove"].split(":"))
        return question.undo() if "undo" in key else question


class RoundForm(forms.Form):
    """What a round's review adds, so that the answer is the same as there. Any key drops it."""

    bet = forms.IntegerField(min_value=1, max_value=10**10)  # In cents.
    moves = forms.TypedMultipleChoiceField(choices=[(move, move) for move in Move], coerce=Move)
