from django.urls import path

from tables.web.analysis_limit import limit_unlisted_games

from .course import views as course

urlpatterns = [
    path("", course.overview, name="course"),
    path("<slug:stage>/", limit_unlisted_games(course.stage), name="course-stage"),
    path(
        "<slug:stage>/questions/", limit_unlisted_games(course.questions), name="course-questions"
    ),
    path("<slug:stage>/result/", limit_unlisted_games(course.result), name="course-result"),
]
