from django.urls import include, path

from . import account, leaderboard, lobby, login, rounds
from .coach import practice, rules, statistics
from .table import play, shared

urlpatterns = [
    path("tables/<uuid:table_id>/", play.table, name="table"),
    path("tables/<uuid:table_id>/poll/", shared.poll),
    path("tables/<uuid:table_id>/new-game/", play.new_game, name="new-game"),
    path("tables/<uuid:table_id>/leave/", play.leave, name="leave"),
    path("tables/<uuid:table_id>/coach/", play.coach),
    path("tables/<uuid:table_id>/sit/", shared.sit),
    path("tables/<uuid:table_id>/host/", shared.host),
    path("tables/new/", shared.new, name="new-table"),
    path("", lobby.home, name="home"),
    path("play/<slug:slug>/", lobby.play, name="play"),
    path("rounds/<uuid:round_id>/", rounds.page, name="round"),
    path("rounds/<uuid:round_id>/record.json", rounds.record),
    path("rounds/<uuid:round_id>/share/", rounds.share, name="share"),
    path("shared/<slug:token>/", rounds.shared_page, name="shared"),
    path("shared/<slug:token>/record.json", rounds.shared_record),
    path("coach/", rules.coach, name="coach"),
    path("games/<slug:slug>/", rules.rules, name="rules"),
    path("games/<slug:slug>/practice/", practice.practice, name="practice"),
    path("games/<slug:slug>/statistics/", statistics.statistics, name="statistics"),
    path("games/<slug:slug>/leaderboard/", leaderboard.leaderboard, name="leaderboard"),
    path("games/<slug:slug>/leaderboard/me/", leaderboard.appear, name="appear"),
    path("login/", login.log_in, name="login"),
    path("logout/", login.log_out, name="logout"),
    path("set-password/<uidb64>/<token>/", login.set_password_by_link, name="set-password"),
    path("account/", account.account, name="account"),
    path("account/password/", login.password, name="password"),
    path("account/delete/", account.delete, name="delete-account"),
    path("", include("tables.views.history.urls")),
]
