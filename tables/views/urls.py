from django.urls import include, path

from . import (
    account,
    daily,
    leaderboard,
    lobby,
    login,
    manifest,
    preferences,
    rounds,
    shoes,
    site_details,
)
from .analysis_limit import limit_unlisted_games
from .coach import calculator, counting, practice, rules, sample_hand, start, statistics, training
from .own_table import own_table
from .password_link import PasswordLinkView
from .table import shared

urlpatterns = [
    path("tables/<uuid:table_id>/", include("tables.views.table.urls")),
    path("tables/new/", shared.new, name="new-table"),
    path("matches/", include("tables.views.matches.urls")),
    path("", lobby.home, name="home"),
    path("sample-hand/", sample_hand.fragment, name="sample-hand"),
    path("play/<slug:slug>/", lobby.play, name="play"),
    path("rounds/<uuid:round_id>/", rounds.page, name="round"),
    path("rounds/<uuid:round_id>/record.json", rounds.record, name="round-record"),
    path("rounds/<uuid:round_id>/share/", rounds.set_link, name="set-round-link"),
    path("shoes/<uuid:shoe_id>/", shoes.review, name="shoe"),
    path("shared/<slug:token>/", rounds.linked_page, name="round-link"),
    path("shared/<slug:token>/record.json", rounds.linked_record, name="round-link-record"),
    path("coach/", start.coach, name="coach"),
    path("daily/", daily.page, name="daily"),
    path("daily/answer/", daily.answer, name="daily-answer"),
    path("own-table/", own_table, name="own-table"),
    path("games/<slug:slug>/", rules.rules, name="rules"),
    path("games/<slug:slug>/train/", training.train, name="train"),
    path("games/<slug:slug>/progress/", training.progress, name="progress"),
    path("games/<slug:slug>/practice/", limit_unlisted_games(practice.practice), name="practice"),
    path("games/<slug:slug>/counting/", limit_unlisted_games(counting.counting), name="counting"),
    path("games/<slug:slug>/course/", include("tables.views.coach.course_urls")),
    path("calculator/", calculator.calculator, name="calculator"),
    path("games/<slug:slug>/statistics/", statistics.statistics, name="statistics"),
    path("games/<slug:slug>/statistics/<int:mistake_id>/", statistics.mistake, name="mistake"),
    path("games/<slug:slug>/leaderboard/", leaderboard.leaderboard, name="leaderboard"),
    path("games/<slug:slug>/leaderboard/me/", leaderboard.appear, name="appear"),
    path("legal-notice/", site_details.legal_notice, name="legal-notice"),
    path("privacy/", site_details.privacy, name="privacy"),
    path("manifest.webmanifest", manifest.manifest, name="manifest"),
    path("login/", login.log_in, name="login"),
    path("logout/", login.log_out, name="logout"),
    path("set-password/<uidb64>/<token>/", PasswordLinkView.as_view(), name="set-password"),
    path("account/", account.account, name="account"),
    path("account/password/", login.password, name="password"),
    path("account/preferences/", preferences.save, name="preferences"),
    path("account/delete/", account.delete, name="delete-account"),
    path("", include("tables.views.history.urls")),
]
