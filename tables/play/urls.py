from django.urls import include, path

from .views import actions, computers, count, legacy, own_rules, page, pushed, reactions, shared

at_a_table = [
    path("", page.table, name="table"),
    path("move/", actions.move, name="move"),
    path("bet/", actions.bet, name="bet"),
    path("poll/", page.poll, name="poll"),
    path("events/", page.events, name="events"),
    path("pushed/", pushed.stream, name="pushed"),
    path("hint/", actions.hint, name="hint"),
    path("coach/", actions.coach, name="set-coach"),
    path("computers/", computers.choose, name="set-computers"),
    path("count/", count.look, name="count"),
    path("count/answer/", count.answer, name="answer-count"),
    path("count/ask/", count.set_asking, name="ask-count"),
    path("new-game/", actions.new_game, name="new-game"),
    path("leave/", actions.leave, name="leave"),
    path("sit/", shared.sit, name="sit"),
    path("react/", reactions.react, name="react"),
    path("qr.svg", shared.qr_code, name="table-qr-code"),
    path("remove/", shared.remove, name="remove-player"),
    path("turn-time/", shared.turn_time, name="turn-time"),
    path("close/", shared.close, name="close-table"),
    path("host/", legacy.host),
]

urlpatterns = [
    path("tables/<uuid:table_id>/", include(at_a_table)),
    path("tables/new/", shared.new, name="new-table"),
    path("play/<slug:slug>/", page.play, name="play"),
    path("own-table/", own_rules.own_table, name="own-table"),
]
