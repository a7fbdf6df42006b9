"""The planner. All that it knows is in the query string."""

from statistics import fmean

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tables.coach.counting import has_count
from tables.coach.planning import bet_at
from tables.games.forms import DEFAULT_RULES, RulesForm
from tables.games.services import strategies
from tables.models import HouseRules, Player
from tables.models.bets import OWN_WORK
from tables.models.matches import MOST_CHIPS, MOST_ROUNDS
from tables.models.strategies import strategy_for
from tables.web.access import with_a_name
from tables.web.analysis_limit import limit_analyses
from tables.web.links import link_for_others

from .forms import PlanForm, count_field
from .presenters import words
from .presenters.plot import trip_plot
from .presenters.trip import COUNTS, Answer, amount, answer_to

ROUNDS_READ = 500  # Of the player's own, for their mistakes.
SPREAD = ("betting", *map(count_field, COUNTS))


@require_safe
@limit_analyses
def planner(request: HttpRequest) -> HttpResponse:
    typed = {name: text for name, text in request.GET.dict().items() if text}
    slug = typed.get("game", "casino")
    game = HouseRules.objects.filter(slug=slug).first() if slug.isprintable() else None
    game_rules = game.rules if game else DEFAULT_RULES
    unchanged = RulesForm.query_for(game_rules)
    rules_form = RulesForm(unchanged | typed)
    rules = rules_form.rules if rules_form.is_valid() else game_rules
    same_game = game if game and rules == game_rules else HouseRules.objects.for_rules(rules)
    if not has_count(rules):  # The spread is still sent after a change to such rules.
        typed = {name: text for name, text in typed.items() if name not in SPREAD}
    form = PlanForm(typed, rules)

    query = {"game": slug, **form.data}
    query |= {name: text for name, text in rules_form.data.items() if text != unchanged[name]}
    games = HouseRules.objects.offered_to(request.user.pk)
    context = {
        "form": form,
        "rules_form": rules_form,
        "rules": rules,
        "game": game,
        "same_game": same_game,
        "games": [(each, _address({**form.data, "game": each.slug})) for each in games],
        "has_count": has_count(rules),
        "link": link_for_others(request, _address(query)),
    }
    if not game and "game" in typed:
        context["problem"] = _("There is no game “%(slug).40s”. Choose one.") % {"slug": slug}
    elif rules_form.is_valid() and form.is_valid():
        if same_game:
            strategies.prepare(same_game)
        answer = answer_to(form.plan, strategy_for(rules))
        context |= _in_words(answer, query) | _rehearsal(request, answer, same_game)
        if same_game and isinstance(request.user, Player):
            context["mistakes"] = _own_mistakes(answer, request.user, same_game)
    return render(request, "trainer/planner/page.html", context)


def _address(query: dict[str, str]) -> str:
    return reverse("planner", query=query)


def _in_words(answer: Answer, query: dict[str, str]) -> dict[str, object]:
    context: dict[str, object] = {
        "headline": words.headline(answer),
        "range": words.range_of_trips(answer),
        "chances": words.chances(answer),
        "chart": trip_plot(answer),
        "advice": words.advice(answer),
        "long_run": words.long_run(answer),
        "counts": words.count_table(answer),
        "side_bets": words.side_bet_table(answer),
        "side_stake": amount(answer.plan.side_stake),
        "assumptions": words.assumptions(answer),
    }
    if answer.plan.rules.is_blackjack and not has_count(answer.plan.rules):
        context["with_shoe"] = _address(query | {"penetration": "75"})
    if (suggestion := answer.suggestion) and suggestion.fits:
        bets = {count: bet_at(suggestion.bets, count) for count in COUNTS}
        if bets != answer.plan.bets and max(bets.values()) <= answer.plan.bankroll:
            typed = {
                count_field(count): f"{bet:.2f}".removesuffix(".00") for count, bet in bets.items()
            }
            context["use_spread"] = _address(query | typed | {"betting": "count"})
    return context


def _rehearsal(request: HttpRequest, answer: Answer, game: HouseRules | None) -> dict[str, object]:
    """The way to a match like the plan. Rules that have no game yet must get one first."""
    plan = answer.plan
    chips = min(max(round(plan.bankroll), 1), MOST_CHIPS)
    match = {
        "chips": chips,
        "computers": max(plan.players - 1, 1),
        "rounds": MOST_ROUNDS,
        "name": words.rehearsal_title(plan),
    }
    if game and not game.retired:
        url = reverse("new-match", query={"game": game.slug, **match})
        return {"rehearse": with_a_name(request, url)}
    if not request.user.is_authenticated:
        return {"rehearse": with_a_name(request, request.get_full_path())}
    return {"rehearse_fields": {**RulesForm.query_for(plan.rules), **match, "then": "match"}}


def _own_mistakes(answer: Answer, player: Player, game: HouseRules) -> str:
    """Rounds played by hints do not count, nor those of a match that is under way."""
    own = player.bets.to_share().filter(Q(hinted=0) | OWN_WORK, game=game).order_by("-pk")
    costs = [cost / bet for cost, bet in own.values_list("mistake_cost", "amount")[:ROUNDS_READ]]
    return words.own_mistakes(answer, fmean(costs), len(costs)) if costs else ""
