"""Bot accounts, and a client that speaks for one."""

import json
from uuid import uuid4

from tables.accounts.services import bots
from tests.web_client import Browser


def new_bot(owner, name="Robo"):
    """The bot has its `token`."""
    bot, bot.token = bots.create(owner, name, "", "", uuid4().hex)
    return bot


class Api(Browser):
    def __init__(self, bot):
        super().__init__(headers={"Authorization": f"Bearer {bot.token}"})

    def send(self, path, body=None):
        path = path if path.startswith("/") else f"/api/v1/{path}"
        if body is None:
            return self.get(path)
        return self.post_as_is(path, json.dumps(body, default=str), content_type="application/json")

    def ask(self, path, **body):
        response = self.send(path, body or None)
        assert response.status_code == 200, response.text
        return response.json()

    def refusal(self, path, **body):
        """The status and the code."""
        response = self.send(path, body or None)
        assert response.json()["message"].endswith(".")
        return response.status_code, response.json()["code"]

    def bet(self, seat, amount=500):
        return self.ask(f"seats/{seat['id']}/bet", round=seat["round"], amount=amount)

    def move(self, seat, move):
        return self.ask(
            f"seats/{seat['id']}/move", round=seat["round"], step=seat["step"], move=move
        )
