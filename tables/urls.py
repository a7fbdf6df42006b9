from django.urls import include, path

from tables.accounts.views import account, login, preferences
from tables.accounts.views.password_link import PasswordLinkView
from tables.games import views as rules
from tables.history.views import leaderboard, rounds, shoe_review, statistics
from tables.lobby.views import coach_link, home, manifest, sample_hand, site_details
from tables.play.views import shared
from tables.play.views.own_rules import own_table
from tables.trainer.calculator import views as calculator
from tables.trainer.counting import views as counting
from tables.trainer.daily import views as daily
from tables.trainer.practice import views as practice
from tables.trainer.progress import views as training
from tables.web.analysis_limit import limit_unlisted_games

urlpatterns = [
    path("tables/<uuid:table_id>/", include("tables.play.urls")),
    path("tables/new/", shared.new, name="new-table"),
    path("matches/", include("tables.matches.urls")),
    path("", home.home, name="home"),
    path("sample-hand/", sample_hand.fragment, name="sample-hand"),
    path("play/<slug:slug>/", home.play, name="play"),
    path("rounds/<uuid:round_id>/", rounds.page, name="round"),
    path("rounds/<uuid:round_id>/record.json", rounds.record, name="round-record"),
    path("rounds/<uuid:round_id>/share/", rounds.set_link, name="set-round-link"),
    path("shoes/<uuid:shoe_id>/", shoe_review.review, name="shoe"),
    path("shared/<slug:token>/", rounds.linked_page, name="round-link"),
    path("shared/<slug:token>/record.json", rounds.linked_record, name="round-link-record"),
    path("coach/", coach_link.coach, name="coach"),
    path("daily/", daily.page, name="daily"),
    path("daily/answer/", daily.answer, name="daily-answer"),
    path("own-table/", own_table, name="own-table"),
    path("games/<slug:slug>/", rules.rules, name="rules"),
    path("games/<slug:slug>/train/", training.train, name="train"),
    path("games/<slug:slug>/progress/", training.progress, name="progress"),
    path("games/<slug:slug>/practice/", limit_unlisted_games(practice.practice), name="practice"),
    path("games/<slug:slug>/counting/", limit_unlisted_games(counting.counting), name="counting"),
    path("games/<slug:slug>/course/", include("tables.trainer.urls")),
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
    path("", include("tables.history.urls")),
]
