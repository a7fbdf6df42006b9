"""House rules: add a game, copy one, retire one."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Field, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables.coach import expected_return
from tables.core.money import format_money
from tables.engine import Rules
from tables.engine.rules import BET_STEP, InvalidRules
from tables.felt import wording
from tables.felt.advice import percent
from tables.games.services.house_rules import list_game, lock_game, retire, save_game
from tables.matches.services import lifecycle
from tables.models import HouseRules
from tables.models.accounts import TOP_UP_BELOW
from tables.models.games import RULE_FIELDS
from tables.names import name_key
from tables.web.fields import MoneyField

from .base import GuardedAdmin
from .stale_forms import StaleCheckedForm

HIGHEST_BET = 100_000_00
LIMITS_IN_USE = _("A match of this game is open. The limits can change once it has ended.")
CONFLICTS = {
    "dealer_hits_soft_17": _("Only a dealer who stands on 17 can hit a soft 17."),
    "double_after_split": _("This needs a game with both doubling and splitting."),
    "resplit_aces": _("This needs splitting to three or four hands."),
    "pack": _("Only 17+4 is played with a Skat pack."),
}
CONFLICTS_IN_17_UND_4 = {
    "blackjack_pays": _("In 17+4, 21 pays no bonus. Choose 1:1."),
    "dealer_hits_soft_17": _("17+4 has no soft totals: an ace is always 11."),
    "no_hole_card": _("17+4 never has a hole card, so leave this off."),
}


class LimitField(MoneyField):
    def __init__(self, *, highest: int, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.highest = highest

    def validate(self, value: int) -> None:
        if value % BET_STEP:
            limit = format_money(BET_STEP)
            raise ValidationError(gettext("Bets go in steps of %(limit)s.") % {"limit": limit})
        if value > self.highest:
            limit = format_money(self.highest, short=True)
            raise ValidationError(gettext("This can be at most %(limit)s.") % {"limit": limit})


class GameForm(StaleCheckedForm[HouseRules]):
    min_bet = LimitField(
        label=_("Minimum bet"),
        highest=TOP_UP_BELOW,
        initial=1_00,
        help_text=_("In euros. At most 5, because a new game starts only below that."),
    )
    max_bet = LimitField(
        label=_("Maximum bet"), highest=HIGHEST_BET, initial=500_00, help_text=_("In euros.")
    )

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if "name" not in self.changed_data:  # An update may have added a preset of a like name.
            return name
        others = HouseRules.objects.exclude(pk=self.instance.pk)
        if name_key(name) in {name_key(text) for game in others for text in (game.name, str(game))}:
            raise ValidationError(gettext("Another game has that name."))
        return name

    def clean_pack(self) -> str:
        return str(self.cleaned_data["pack"] or "full")

    def clean_penetration(self) -> int:
        return int(self.cleaned_data["penetration"] or 0)

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        if data.get("min_bet", 0) > data.get("max_bet", HIGHEST_BET):
            self.add_error("max_bet", gettext("The maximum cannot be below the minimum."))
        self._keep_limits_of_open_matches()
        comes_back = self.instance.unlisted and self.instance.retired and not data.get("retired")
        if comes_back and HouseRules.objects.filter(unlisted=True).for_rules(self.instance.rules):
            self.add_error("retired", gettext("Another unlisted game has these rules now."))
        if all(field in data for field in RULE_FIELDS):
            self._check_rules({field: data[field] for field in RULE_FIELDS})

    def _keep_limits_of_open_matches(self) -> None:
        """Or its players would have had different limits in the same round."""
        for field in ("min_bet", "max_bet") if self.instance.pk else ():
            before = getattr(self.instance, field)
            if self.cleaned_data.get(field, before) != before and lifecycle.any_open(self.instance):
                self.add_error(field, LIMITS_IN_USE)

    def _check_rules(self, values: dict[str, Any]) -> None:
        conflicts = CONFLICTS if values["variant"] == "blackjack" else CONFLICTS_IN_17_UND_4
        try:
            Rules.from_json(values)
        except InvalidRules as invalid:
            for field in invalid.problems:
                self.add_error(field, conflicts.get(field, _("17+4 has only hit and stand.")))


@admin.register(HouseRules)
class GameAdmin(GuardedAdmin[HouseRules]):
    form = GameForm
    actions = ["retire", "list_in_lobby"]
    list_filter = ["unlisted", "retired"]
    allowed_lookups = ("unlisted__exact", "retired__exact")

    def has_view_permission(self, request: HttpRequest, obj: HouseRules | None = None) -> bool:
        """Whoever may copy a game has to see it first."""
        return self.has_add_permission(request) or super().has_view_permission(request, obj)

    def get_list_display(self, request: HttpRequest) -> Any:
        return [
            "title",
            "edge_if_listed",
            "offered",
            *self._copy_link(request),
            "limits",
            "summary",
        ]

    def _copy_link(self, request: HttpRequest) -> list[str]:
        return ["copy"] if self.has_add_permission(request) else []

    def get_fieldsets(self, request: HttpRequest, obj: HouseRules | None = None) -> Any:
        note = (
            _("This game is in use, so its rules are fixed. To change them, copy it and retire it.")
            if obj and obj.in_use
            else _("The rules can be changed until the game is first played.")
        )
        # Where they cannot be edited, Django would print the two limits in cents.
        read_only = obj and not self.has_change_permission(request, obj)
        limits = ["limits"] if read_only else ["min_bet", "max_bet"]
        extras = ["edge", *self._copy_link(request)] if obj else []
        return [
            (None, {"fields": ["name", "slug", *limits, "retired"]}),
            (_("Rules"), {"description": note, "fields": [*RULE_FIELDS, *extras]}),
        ]

    def get_readonly_fields(self, request: HttpRequest, obj: HouseRules | None = None) -> Any:
        return ["edge", "copy", *(["slug", *RULE_FIELDS] if obj and obj.in_use else [])]

    def formfield_for_choice_field(
        self, db_field: Field[Any, Any], request: HttpRequest, **kwargs: Any
    ) -> Any:
        """A rule that may be left out then has its default, so no list needs an empty choice."""
        choices = db_field.get_choices(include_blank=False)
        return super().formfield_for_choice_field(db_field, request, choices=choices, **kwargs)

    def get_prepopulated_fields(self, request: HttpRequest, obj: HouseRules | None = None) -> Any:
        return {} if obj else {"slug": ["name"]}

    def get_object(
        self, request: HttpRequest, object_id: str, from_field: str | None = None
    ) -> HouseRules | None:
        game = super().get_object(request, object_id, from_field)
        if game and request.method == "POST":
            game = lock_game(game)
            if game.in_use and "variant" in request.POST:
                text = _("Someone has played this game meanwhile, so its rules stay as they were.")
                self.message_user(request, text, messages.WARNING)
        return game

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        slug = request.GET.get("copy", "")
        fields = ("min_bet", "max_bet", *RULE_FIELDS)
        games = {game.slug: game for game in HouseRules.objects.all()}
        return {field: getattr(games[slug], field) for field in fields} if slug in games else {}

    def save_model(
        self, request: HttpRequest, obj: HouseRules, form: GameForm, change: bool
    ) -> None:
        save_game(obj, form.changed_data)

        def warn() -> None:
            if expected_return(obj.rules) > 0:
                text = _("“%(game)s” favours the player: under best play, the bank loses.")
                self.message_user(request, text % {"game": obj}, messages.WARNING)

        transaction.on_commit(warn)  # No analysis runs under the write lock.

    def has_delete_permission(self, request: HttpRequest, obj: HouseRules | None = None) -> bool:
        return False  # Retiring does the job, and keeps every table and round whole.

    @admin.action(description=_("Retire the selected games"), permissions=["change"])
    def retire(self, request: HttpRequest, games: QuerySet[HouseRules]) -> None:
        for game in games.filter(retired=False):
            retire(game)
            self.log_change(request, game, [{"changed": {"fields": ["retired"]}}])
        self.message_user(request, _("Retired. Open rounds can still be finished."))

    @admin.action(description=_("List the selected games in the lobby"), permissions=["change"])
    def list_in_lobby(self, request: HttpRequest, games: QuerySet[HouseRules]) -> None:
        for game in games.filter(unlisted=True):
            list_game(game)
            self.log_change(request, game, [{"changed": {"fields": ["unlisted"]}}])
        self.message_user(request, _("Listed. A retired game stays out of the lobby."))

    @admin.display(description=_("name"), ordering="name")
    def title(self, game: HouseRules) -> str:
        return str(game)

    @admin.display(description=_("bet"))
    def limits(self, game: HouseRules) -> str:
        return wording.limits(game)

    @admin.display(description=_("House edge"))
    def edge(self, game: HouseRules) -> str:
        """Worked out as the page renders, which is after the admin's transaction has ended."""
        edge = -game.expected_return
        if edge >= 0:
            return percent(edge, 2)
        warning = _("Warning: this game favours the player.")
        return format_html(
            '{} <strong class="favours-player">{}</strong>', percent(edge, 2), warning
        )

    @admin.display(description=_("House edge"))
    def edge_if_listed(self, game: HouseRules) -> str:
        """A page of players' games would take a hundred analyses. Each one's own page has it."""
        return gettext("unlisted") if game.unlisted else self.edge(game)

    @admin.display(description=_("Rules"))
    def summary(self, game: HouseRules) -> str:
        return " · ".join(wording.all_rules(game.rules))

    @admin.display(description=_("in the lobby"), boolean=True)
    def offered(self, game: HouseRules) -> bool:
        return not (game.retired or game.unlisted)

    @admin.display(description=_("copy"))
    def copy(self, game: HouseRules) -> str:
        url = reverse("admin:tables_houserules_add", query={"copy": game.slug})
        return format_html('<a href="{}">{}</a>', url, _("Copy"))
