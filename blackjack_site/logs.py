"""A log that can be pasted into a bug report."""

import logging
import re

from tables.core.outages import outage_behind

SECRETS = re.compile(
    r"""
      (?<=/set-password/)\S+ | (?<=/shared/)\S+ | (?<=/tables/)[0-9a-f-]{36}  # Links that let in.
    | (?<=/groups/)[0-9]+-[0-9a-f]+
    | \b[0-9a-f]{64}\b                                                        # Seeds.
    | (?<=bot_)[0-9a-f]{40}                                                   # Bots' tokens.
    | (?<=^DETAIL:\ ).* | (?<=^CONTEXT:\ ).* | (?<=^LINE\ 1:\ ).*   # PostgreSQL quotes the row.
    """,
    re.VERBOSE | re.MULTILINE,
)


class OnceAMinute(logging.Filter):
    def __init__(self) -> None:
        super().__init__()
        self.passed_at: dict[str, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if abs(record.created - self.passed_at.get(record.msg, 0)) < 60:
            return False
        self.passed_at[record.msg] = record.created
        return True


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        if record.exc_info and (outage := outage_behind(record.exc_info[1])):
            # Every request fails alike, and a traceback for each could fill the disk.
            reason = str(outage).partition("\n")[0]
            message = f"{record.getMessage()} (database: {reason})"
            brief = {"msg": message, "args": None, "exc_info": None, "exc_text": None}
            record = logging.makeLogRecord(vars(record) | brief)
        return SECRETS.sub("...", super().format(record))
