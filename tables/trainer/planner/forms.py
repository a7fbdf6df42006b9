"""The plan, as it stands in the planner's address and on the command line."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tables.coach.counting import has_count
from tables.coach.side_bets import SIDE_BETS
from tables.engine import Rules
from tables.engine.rules import MAX_SEATS
from tables.web.fields import WholeNumberField

from .fields import AmountField, HoursField, PaysField
from .presenters.trip import COUNTS, Plan, amount, usual_rounds_an_hour
from .presenters.words import count_label

MOST_ROUNDS_AN_HOUR = 1000
USUAL_LIMITS = 50  # The maximum in minimums, unless it is typed.


def count_field(count: int) -> str:
    return f"at{count}"


class PlanForm(forms.Form):
    """Always bound. What is left out has its usual value."""

    use_required_attribute = False
    USUAL = {"bankroll": "1000", "minimum": "10", "players": "3", "hours": "10"}

    bankroll = AmountField(label=_("Bankroll"))
    hours = HoursField(label=_("Hours of play"), required=False)
    minimum = AmountField(label=_("Table minimum"))
    maximum = AmountField(label=_("Table maximum"))
    players = forms.TypedChoiceField(
        label=_("Players, with you"),
        choices=[(number, str(number)) for number in range(1, MAX_SEATS + 1)],
        coerce=int,
        error_messages={"invalid_choice": _("Choose from 1 to 7 players.")},
    )
    rounds = WholeNumberField(
        label=_("Rounds an hour"),
        required=False,
        min_value=1,
        max_value=MOST_ROUNDS_AN_HOUR,
        error_messages=dict.fromkeys(
            ("invalid", "min_value", "max_value"), _("Type a whole number from 1 to 1,000.")
        ),
    )
    betting = forms.ChoiceField(
        choices=[("flat", _("Always the same")), ("count", _("By the count"))],
        widget=forms.RadioSelect,
        error_messages={"invalid_choice": _("Choose one of the two ways to bet.")},
    )
    bet = AmountField(label=_("Your bet"))
    side = forms.ChoiceField(
        label=_("Side bet"),
        choices=[(name, each.title) for name, each in SIDE_BETS.items()],
        required=False,
        error_messages={"invalid_choice": _("Choose one of the three side bets.")},
    )
    pays = PaysField(label=_("Its payouts, the best hand first"), required=False)
    stake = AmountField(label=_("Stake on a side bet"))

    def __init__(self, data: Mapping[str, Any], rules: Rules) -> None:
        self.rules = rules
        names = [*self.base_fields, *map(count_field, COUNTS)]
        typed = {name: text for name in names if (text := str(data.get(name) or "").strip())}
        counts = any(count_field(count) in typed for count in COUNTS)
        usual = self.USUAL | {"betting": "count" if counts else "flat"}
        if typed.get("side") == "21 3":  # A plus in an address is a space.
            typed["side"] = "21+3"
        super().__init__(usual | typed)
        for count in COUNTS:
            self.fields[count_field(count)] = AmountField(label=count_label(count), zero=True)

    @property
    def by_count(self) -> list[forms.BoundField]:
        return [self[count_field(count)] for count in COUNTS]

    def clean(self) -> None:
        """Sets `plan`, if the fields fit together."""
        if self.errors:
            return
        data = self.cleaned_data
        least, most = data["minimum"], data["maximum"] or USUAL_LIMITS * data["minimum"]
        if most < least:
            self.add_error("maximum", _("The maximum cannot be below the minimum."))
            return
        bets = self._bets(least, most)
        if bets and data["bankroll"] < max(bets.values()):
            self.add_error("bankroll", _("The bankroll must cover your highest bet."))
        self._check_pays()
        if not self.errors:
            self.plan = Plan(
                rules=self.rules,
                bankroll=data["bankroll"],
                minimum=least,
                maximum=most,
                players=data["players"],
                rounds_an_hour=data["rounds"] or usual_rounds_an_hour(data["players"]),
                hours=data["hours"],
                bets=bets,
                side_stake=data["stake"] or least,
                own_side_bet=(data["side"], data["pays"]) if data["pays"] else None,
            )
            self._show_what_empty_fields_mean()

    def _bets(self, least: float, most: float) -> dict[int, float]:
        """An empty field of the spread repeats the one before it, and the first is the minimum."""
        counting = self.cleaned_data["betting"] == "count"
        if counting and not has_count(self.rules):
            self.add_error("betting", _("Only blackjack from a shoe that lasts has a count."))
            return {}
        names = {count: count_field(count) for count in COUNTS} if counting else {0: "bet"}
        bets, bet = {}, least
        for count, name in names.items():
            if (typed := self.cleaned_data[name]) and not least <= typed <= most:
                low, high = _("The table’s minimum is %s."), _("The table’s maximum is %s.")
                self.add_error(name, low % amount(least) if typed < least else high % amount(most))
            bets[count] = bet = bet if typed is None else typed
        if not any(bets.values()):
            self.add_error("betting", _("You sit out every round. Bet at one count at least."))
        return bets

    def _check_pays(self) -> None:
        if pays := self.cleaned_data["pays"]:
            self.cleaned_data["side"] = side = self.cleaned_data["side"] or next(iter(SIDE_BETS))
            usual = SIDE_BETS[side].usual_pays[0]
            if len(pays) != len(usual):
                text = _("%(bet)s has %(number)d payouts, such as %(usual)s.")
                words = {"number": len(usual), "usual": " ".join(map(str, usual))}
                self.add_error("pays", text % {"bet": SIDE_BETS[side].title, **words})

    def _show_what_empty_fields_mean(self) -> None:
        plan = self.plan
        meanings = {"bet": plan.minimum, "stake": plan.minimum, "maximum": plan.maximum}
        meanings["rounds"] = usual_rounds_an_hour(plan.players)
        for count in COUNTS:
            meanings[count_field(count)] = plan.bets[count] if plan.counts else plan.minimum
        for name, meaning in meanings.items():
            self.fields[name].widget.attrs["placeholder"] = amount(meaning)
