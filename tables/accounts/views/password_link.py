"""The page behind a set-password link."""

from typing import Any

from django.contrib.auth import authenticate
from django.contrib.auth.hashers import make_password
from django.contrib.auth.views import INTERNAL_RESET_SESSION_TOKEN, PasswordResetConfirmView
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.utils.decorators import method_decorator
from django.views.decorators.debug import sensitive_post_parameters

from tables.accounts.services import passwords
from tables.core.locking import WriteConflict
from tables.models import Player, Receipt
from tables.web.access import log_in
from tables.web.resends import form_key


class PasswordLinkView(PasswordResetConfirmView):
    template_name = "accounts/password_link.html"
    token_generator = passwords.tokens
    user: Player

    @method_decorator(sensitive_post_parameters())
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        response = super().dispatch(request, *args, **kwargs)
        if request.method == "POST" and not self.validlink:
            return self._answer_repeat() or response
        return response

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs) | {"loses_account": self._loses_account()}

    def form_valid(self, form: Any) -> HttpResponse:
        # The form may be older than this browser's login, and so have shown no warning.
        if self._loses_account() and "sure" not in self.request.POST:
            return self.form_invalid(form)
        new_hash = make_password(form.cleaned_data["new_password1"])
        try:
            passwords.set_password(self.user, new_hash, form_key(self.request))
        except WriteConflict:
            self.validlink = False
            return self.form_invalid(form)
        self.user.password = new_hash
        return self._log_in(self.user)

    def _answer_repeat(self) -> HttpResponse | None:
        """A form sent twice finds its link used, but its password opens the account by now."""
        receipt = Receipt.objects.find(form_key(self.request))
        if receipt is None:
            return None
        typed = self.request.POST.get("new_password1", "")
        player = authenticate(self.request, username=receipt.player.name, password=typed)
        return self._log_in(player) if player else None

    def _log_in(self, player: Player) -> HttpResponse:
        self.request.session.pop(INTERNAL_RESET_SESSION_TOKEN, None)
        log_in(self.request, player)
        return redirect("account")

    def _loses_account(self) -> bool:
        """Whether this browser's login is the only key to another account."""
        current = self.request.user
        return (
            current.is_authenticated and current != self.user and not current.has_usable_password()
        )
