"""Django's PostgreSQL backend, quick to recover from a restart or a failover of the database.

The pool's own health check pauses after each dead connection, so with all of them dead the first
request would time out. Here one dead connection replaces the lot.
"""

from typing import Any

from django.db.backends.postgresql import base
from psycopg import OperationalError

READ_ONLY_SIGNS = ["default_transaction_read_only", "in_hot_standby"]
REPLACEMENTS = 3


class DatabaseWrapper(base.DatabaseWrapper):
    pool: Any

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        # More than once: a replacement may have been opened just before the outage ended.
        for _ in range(REPLACEMENTS):
            if not self.pool or self._is_good(connection):
                break
            self.pool.drain()
            self.pool.putconn(connection)
            connection = super().get_new_connection(conn_params)
        return connection

    def _is_good(self, connection: Any) -> bool:
        """One that was opened read-only stays so, even when the database is well again."""
        try:
            self.pool.check_connection(connection)
        except OperationalError:
            return False
        return "on" not in map(connection.info.parameter_status, READ_ONLY_SIGNS)
