from django.urls import path

from .views import account, bots, login, login_codes, preferences, rename
from .views.password_link import PasswordLinkView

urlpatterns = [
    path("login/", login.log_in, name="login"),
    path("login/code/", login_codes.log_in_by_code, name="login-by-code"),
    path("logout/", login.log_out, name="logout"),
    path("set-password/<uidb64>/<token>/", PasswordLinkView.as_view(), name="set-password"),
    path("account/", account.account, name="account"),
    path("account/name/", rename.rename, name="rename"),
    path("account/password/", login.password, name="password"),
    path("account/login-code/", login_codes.show_code, name="login-code"),
    path("account/bots/", bots.page, name="own-bots"),
    path("account/bots/<int:bot_id>/token/", bots.replace_token, name="replace-token"),
    path("account/preferences/", preferences.save, name="preferences"),
    path("account/delete/", account.delete, name="delete-account"),
]
