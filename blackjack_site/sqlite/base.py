"""Django's SQLite backend, with a database file that only its owner can read."""

from pathlib import Path
from typing import Any

from django.db.backends.sqlite3 import base

from blackjack_site.data import make_private_folder


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        path = Path(self.settings_dict["NAME"])
        if not self.is_in_memory_db() and not path.exists():
            make_private_folder(path.parent)
            path.touch(mode=0o600)
        return super().get_new_connection(conn_params)
