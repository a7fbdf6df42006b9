"""The in-process client: CSRF checks are on, and forms are sent as a browser sends them."""

from dataclasses import dataclass, replace
from urllib.parse import urljoin

from django.conf import settings
from django.test import Client
from django.utils.crypto import get_random_string

from tests.helpers import rig, table_of
from tests.markup import attributes, one, select, text

HTMX = {"HX-Request": "true"}
TOKEN = "csrfmiddlewaretoken"
MOVES = {"deal", "hit", "stand", "double", "split", "surrender", "insure", "decline"}


class Browser(Client):
    """`post` adds the token of its CSRF cookie, unless the data brings its own."""

    def __init__(self, **options):
        super().__init__(enforce_csrf_checks=True, **options)

    def post(self, path, data=None, **options):
        data = data or {}
        return self.post_as_is(
            path, data if TOKEN in data else data | {TOKEN: self._token()}, **options
        )

    def post_as_is(self, path, data=None, **options):
        return super().post(path, data, **options)

    def _token(self):
        """Django takes the cookie's own value as a token, which saves fetching a form."""
        name = settings.CSRF_COOKIE_NAME
        if name not in self.cookies:
            self.cookies[name] = get_random_string(32)
        return self.cookies[name].value


@dataclass(frozen=True)
class Form:
    """A form as it was when its button was pressed. It can be sent more than once."""

    client: Browser
    method: str
    action: str
    htmx_action: str
    fields: dict

    def tampered(self, **fields):
        """With values that the page offers no way to enter."""
        return replace(self, fields=self.fields | fields)

    def send(self, htmx=False, **options):
        send = self.client.post_as_is if self.method == "post" else self.client.get
        if htmx:
            options["headers"] = HTMX | options.get("headers", {})
        return send(self.htmx_action if htmx else self.action, self.fields, **options)


def fill(page, selector, **typed):
    """The form of the one button that the selector finds. A form stands for its first button."""
    chosen = one(page, selector)
    form = chosen if chosen.name == "form" else _form_of(page, chosen)
    controls = [
        control
        for control in select(page, "input, select, textarea, button")
        if _form_of(page, control) == form
    ]
    button = next(filter(_submits, controls)) if chosen is form else chosen
    assert not button.has_attr("disabled"), f"{selector} is disabled"
    editable = {each.get("name") for each in controls if each.get("type") != "hidden"}
    assert set(typed) <= editable, f"The form has no field for {set(typed) - editable}"

    fields = {}
    for control in controls:
        if control.has_attr("name") and not control.has_attr("disabled"):
            for value in _values(control, button):
                fields.setdefault(control["name"], []).append(value)
    fields = {name: values[0] if len(values) == 1 else values for name, values in fields.items()}

    here = page.wsgi_request.get_full_path()
    method = button.get("formmethod", form.get("method", "get")).lower()
    action = urljoin(here, button.get("formaction", form.get("action", "")))
    htmx_action = urljoin(here, button.get(f"hx-{method}", form.get(f"hx-{method}", action)))
    return Form(page.client, method, action, htmx_action, fields | typed)


def submit(page, selector, **typed):
    """Fill in a form and press its button, without JavaScript. Returns the page it leads to."""
    return fill(page, selector, **typed).send(follow=True)


def hook(response, name):
    return one(response, "#table")[f"data-{name}"]


def offered(response):
    """The moves whose buttons can be pressed."""
    return MOVES & set(attributes(response, "#dock button[id]:not([disabled])", "id"))


def hidden_fields(response):
    return {each["name"]: each["value"] for each in select(response, "#dock [type=hidden]")}


class Sitting:
    """Plays at a table through its forms, as HTMX would. A button is named by its id."""

    def __init__(self, client, player, slug="classic", table=None):
        self.client, self.table = client, table or table_of(player, slug)
        self.url = self.table.get_absolute_url()

    def get(self):
        return self.client.get(self.url)

    def form(self, button, **typed):
        return fill(self.get(), f"#{button}", **typed)

    def press(self, button, **typed):
        return self.form(button, **typed).send(htmx=True)

    def deal(self, ranks="T T T 9", bet="10"):
        rig(self.table, ranks)
        return self.press("deal", bet=bet)

    def set_coach(self, mode):
        return fill(self.get(), "form:has([name=coach])", coach=mode).send(htmx=True)

    def leave(self):
        return self.form("leave").send(follow=True)

    def send_unoffered(self, action="", **fields):
        """Send what the page has no working button for."""
        return self.client.post(self.url + action, hidden_fields(self.get()) | fields, headers=HTMX)


def _form_of(page, control):
    if control.has_attr("form"):
        return next(iter(select(page, f"form#{control['form']}")), None)
    return control.closest("form")


def _submits(control):
    return control.get("type", "submit" if control.name == "button" else "") == "submit"


def _values(control, pressed):
    if control.name == "button" or _submits(control):
        return [control.get("value", "")] if control == pressed else []
    if control.get("type") in ("checkbox", "radio"):
        return [control.get("value", "on")] if control.has_attr("checked") else []
    if control.name == "select":
        options = select(control, "option[selected]")
        if not control.has_attr("multiple"):
            options = options or select(control, "option")[:1]
        return [option.get("value", text(option)) for option in options]
    if control.name == "textarea":
        return [control.node.text()]
    return [control.get("value", "")]
