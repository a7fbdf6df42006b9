"""What the counting drills read from the address, the cookie and the answer."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tables.coach.counting_drills import IndexQuestion, Question, RunningQuestion
from tables.models.counting_answers import CountingDrill
from tables.web.fields import CountField

from .services import SEEDS

CARD_NUMBERS = (10, 20, 30, 40)
SPEEDS = {  # Milliseconds for each card.
    2000: _("Slow"),
    1000: _("Steady"),
    500: _("Fast"),
    0: _("Untimed"),
}


class DrillForm(forms.Form):
    """Which question is asked."""

    drill = forms.ChoiceField(choices=CountingDrill)
    speed = forms.TypedChoiceField(choices=SPEEDS, coerce=int)
    cards = forms.TypedChoiceField(choices=[(each, each) for each in CARD_NUMBERS], coerce=int)
    seed = forms.IntegerField(min_value=0, max_value=SEEDS, required=False)


class AnswerForm(forms.Form):
    """The field is `move` for a hand, as on every felt, and `count` otherwise."""

    def __init__(self, question: Question, data: Any = None) -> None:
        super().__init__(data)
        if isinstance(question, IndexQuestion):
            self.name = "move"
            moves = [(move.value, move.value) for move in question.situation.options]
            self.fields["move"] = forms.ChoiceField(choices=moves)
        else:
            self.name = "count"
            self.fields["count"] = CountField(whole=isinstance(question, RunningQuestion))

    @property
    def answer(self) -> str:
        return str(self.cleaned_data[self.name])
