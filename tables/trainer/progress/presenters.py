"""What a player knows of a game's chart, what the gaps cost, and what to learn next."""

from collections import Counter
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from tables.coach.chart import row_label
from tables.coach.learning import Level, Memories, gaps, level_of
from tables.coach.strategy import Strategy
from tables.felt import advice, wording
from tables.games.presenters.choice import usual_game
from tables.games.presenters.strategy_chart import SHAPES, cell_code, row_heading
from tables.games.services import strategies
from tables.models import CourseRun, HouseRules, Player, Progress
from tables.trainer.course.presenters.stages import next_step, steps_of

PER = 100_00  # Costs are for this much bet, in cents.
GAPS_LISTED = 5
LEVELS = {
    Level.KNOWN: gettext_lazy("Known"),
    Level.LEARNING: gettext_lazy("Right once"),
    Level.MISSED: gettext_lazy("Missed"),
    Level.NEW: gettext_lazy("Not asked yet"),
}


class Share(NamedTuple):
    level: Level
    name: str
    cells: int


class Gap(NamedTuple):
    name: str
    move: str
    cost: str
    spot: str  # Its code.


class Summary(NamedTuple):
    shares: list[Share]
    known: int
    total: int
    started: bool
    cost: str  # Of all gaps. Empty if there is none.
    costliest: list[Gap]


class MarkedCell(NamedTuple):
    code: str
    level: Level
    name: str


class NextToLearn(NamedTuple):
    title: str
    line: str
    url: str
    icon: str


def game_to_learn(player: Player | None) -> HouseRules | None:
    """The usual game. For someone who has only trained so far, the game of their latest answer."""
    if player and not player.bets.exists():
        answers = player.progress.filter(game__retired=False).select_related("game")
        if latest := answers.order_by("answered_at").last():
            return latest.game
    return usual_game(player)


def next_to_learn(player: Player | None, game: HouseRules | None = None) -> NextToLearn:
    """How to play, then the course, then mistakes, then practice.

    It reads the game's chart only once the course is begun, and by then the chart is stored.
    """
    game = game or game_to_learn(player)
    runs = list(CourseRun.objects.of(player.pk, game)) if player and game else []
    if not (player and game and (runs or player.bets.exists() or player.progress.exists())):
        url = reverse("how-to-play", query={"game": game.slug} if game else None)
        return NextToLearn(_("How to play"), _("The rules, in three guided hands"), url, "book")
    if not runs:
        line = _("The best move for every hand, in a few short stages")
        return NextToLearn(
            _("Start the course"), line, reverse("course", args=[game.slug]), "learn"
        )
    steps = steps_of(game, runs)
    if step := next_step(steps):
        place = {"number": step.number, "all": len(steps)}
        line = _("Stage %(number)s of %(all)s in the course") % place
        url = reverse("course-stage", args=[game.slug, step.stage.name])
        return NextToLearn(step.title, line, url, "learn")
    return _next_in_practice(player, game)


def _next_in_practice(player: Player, game: HouseRules) -> NextToLearn:
    url = reverse("practice", args=[game.slug])
    wrong = Progress.objects.of(player.pk, game).filter(streak=0).memories()
    if missed := len(wrong.keys() & game.strategy.spots.keys()):
        line = ngettext("%s hand to put right", "%s hands to put right", missed) % missed
        return NextToLearn(_("My mistakes"), line, f"{url}?drill=mistakes", "target")
    return NextToLearn(_("Practice"), _("The hands that are worth most to learn"), url, "target")


def what_i_know(player_id: int | None, game: HouseRules) -> Summary:
    """For trainer/progress/known.html. Cells that are known from other games count too."""
    strategies.prepare(game)
    return summary(game.strategy, Progress.objects.memories_for(player_id, game))


def summary(strategy: Strategy, memories: Memories) -> Summary:
    counts = Counter(level_of(memories.get(spot)) for spot in strategy.spots)
    total = len(strategy.spots)
    costs = gaps(strategy.spots, memories)
    soft_aces = any(spot.shape == "soft" for spot in strategy.spots)
    return Summary(
        [Share(level, str(name), counts[level]) for level, name in LEVELS.items()],
        counts[Level.KNOWN],
        total,
        counts[Level.NEW] < total,
        advice.cost_text(sum(costs.values()) * PER) if costs else "",
        [
            Gap(
                advice.spot(*spot, soft_aces=soft_aces),
                str(wording.MOVES[strategy.cell(spot).best]),
                advice.cost_text(cost * PER),
                spot.code,
            )
            for spot, cost in list(costs.items())[:GAPS_LISTED]
        ],
    )


def marked_chart(
    strategy: Strategy, memories: Memories
) -> list[tuple[str, list[tuple[str, list[MarkedCell]]]]]:
    """For each shape its title and rows; for each row its heading and cells."""
    chart: dict[str, dict[str, list[MarkedCell]]] = {}
    for spot in strategy.spots:
        level = level_of(memories.get(spot))
        heading = row_heading(spot.shape, row_label(spot.shape, spot.total))
        row = chart.setdefault(spot.shape, {}).setdefault(heading, [])
        row.append(MarkedCell(cell_code(strategy.cell(spot)), level, str(LEVELS[level])))
    return [(str(SHAPES[shape]), list(chart[shape].items())) for shape in SHAPES if shape in chart]
