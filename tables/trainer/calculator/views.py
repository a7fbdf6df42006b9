"""The calculator. All that it knows is in the query string."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from tables.coach.question import PLACES, Question
from tables.games.forms import DEFAULT_RULES, RulesForm
from tables.models import HouseRules
from tables.trainer.calculator.presenters.answer import answer_to
from tables.web.analysis_limit import limit_analyses
from tables.web.links import link_for_others

from .forms import KEYS, CardsForm, KeyForm, RoundForm
from .presenters import board as presenter

CLEARED = {"hand": ("hand", "upcard", "to"), "seen": ("seen",)}


@require_safe
@limit_analyses
def calculator(request: HttpRequest) -> HttpResponse:
    # Cleared before it is read, so that this key also gets rid of text that is no card.
    cleared = CLEARED.get(request.GET.get("clear", ""), ())
    typed = {name: value for name, value in request.GET.dict().items() if name not in cleared}
    cards_form, round_form = CardsForm(typed), RoundForm(request.GET)
    readable = cards_form.is_valid()
    round_form.is_valid()
    game = cards_form.cleaned_data.get("game")
    game_rules = game.rules if game else DEFAULT_RULES
    unchanged = RulesForm.query_for(game_rules)
    rules_form = RulesForm(unchanged | {name: value for name, value in typed.items() if value})
    rules = rules_form.rules if rules_form.is_valid() else game_rules
    question = Question(*(cards_form.cleaned_data.get(place, "") for place in PLACES))

    games = list(HouseRules.objects.offered_to(request.user.pk))
    named = next((each for each in [game, *games] if each and each.rules == rules), None)

    address, answer = request.get_full_path(), None
    if readable and rules_form.is_valid():
        question = KeyForm(typed).press(question)
        query = {"game": game.slug} if game else {}
        query |= {name: text for name, text in rules_form.data.items() if text != unchanged[name]}
        query |= presenter.query_for(question) | round_form.cleaned_data
        address = reverse("calculator", query=query)
        if any(key in request.GET for key in KEYS) and "HX-Request" not in request.headers:
            return redirect(address)
        answer = answer_to(rules, question, named, **round_form.cleaned_data)
        cards_form = CardsForm(initial=presenter.typed_cards(question))

    context = {
        "game": game,
        "games": [(each, presenter.address(each, question)) for each in games],
        "named": named,
        "rules": rules,
        "cards_form": cards_form,
        "rules_form": rules_form,
        "board": presenter.board(rules, question),
        "answer": answer,
        "address": address,
        "link": link_for_others(request, address),
    }
    return render(request, "trainer/calculator/page.html", context)
