from django.urls import URLPattern, URLResolver, include, path

from tables.web.analysis_limit import limit_unlisted_games

from .calculator import views as calculator
from .counting import views as counting
from .course import views as course
from .daily import views as daily
from .guests import views as guests
from .guide import views as guide
from .planner import views as planner
from .practice import views as practice
from .progress import views as progress

in_a_stage = [
    path("", limit_unlisted_games(course.stage), name="course-stage"),
    path("questions/", limit_unlisted_games(course.questions), name="course-questions"),
    path("result/", limit_unlisted_games(course.result), name="course-result"),
]

for_a_game: list[URLPattern | URLResolver] = [
    path("train/", progress.learn, name="train"),
    path("progress/", progress.progress, name="progress"),
    path("practice/", limit_unlisted_games(practice.practice), name="practice"),
    path("counting/", limit_unlisted_games(counting.counting), name="counting"),
    path("course/", course.overview, name="course"),
    path("course/<slug:stage>/", include(in_a_stage)),
]

urlpatterns = [
    path("games/<slug:slug>/", include(for_a_game)),
    path("learn/", progress.learn, name="learn"),
    path("learn/how-to-play/", guide.how_to_play, name="how-to-play"),
    path("learn/how-to-play/<int:number>/", guide.hand, name="guided-hand"),
    path("learn/how-to-play/ready/", guide.ready, name="guide-ready"),
    path("daily/", daily.page, name="daily"),
    path("daily/answer/", daily.answer, name="daily-answer"),
    path("start-afresh/", guests.start_afresh, name="start-afresh"),
    path("calculator/", calculator.calculator, name="calculator"),
    path("planner/", planner.planner, name="planner"),
]
