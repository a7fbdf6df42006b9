"""Reads the host's settings from the environment, and says in one line what is wrong with one."""

import difflib
import os
import re
import sys
from importlib.util import find_spec
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

from platformdirs import user_data_path

PREFIX = "BLACKJACK_"
NAMES = [
    *("BOTS", "DATA_DIR", "DEBUG", "INVITATION_CODE", "METRICS_TOKEN", "SECRET_KEY", "SIGN_UP"),
    *("TOKEN", "TRUSTED_PROXIES", "URL", "USER_HEADER"),
]
SLIPS = {
    "BLACKJACK_CODE": "BLACKJACK_INVITATION_CODE",
    "BLACKJACK_DATABASE_URL": "DATABASE_URL",
    "BLACKJACK_INVITE": "BLACKJACK_INVITATION_CODE",
    "BLACKJACK_REMOTE_USER": "BLACKJACK_USER_HEADER",
    "BLACKJACK_SITE_URL": "BLACKJACK_URL",
}
NOT_A_USER = [
    *("authorization", "cookie", "host", "user-agent"),
    *("x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip"),
]
THREADS = 4  # For each worker. More threads only queue for the database, and time out there.
SECONDS_TO_CONNECT = 3


class BadSetting(Exception):
    """Not ImproperlyConfigured, which Django's command line swallows and reports as another."""


def text(name: str) -> str:
    """Without the quotes around it, which `docker run --env-file` passes on."""
    value = os.environ.get(name, "").strip()
    quoted = len(value) > 1 and value[0] == value[-1] and value[0] in "\"'"
    return value[1:-1].strip() if quoted else value


def refuse_misspellings() -> None:
    """BLACKJACK_SIGNUP=closed must not leave the site open. Unlike names may be someone else's."""
    for name in os.environ:
        if name in SLIPS:
            raise BadSetting(f"{name} is not a setting. Did you mean {SLIPS[name]}?")
        ending = name.removeprefix(PREFIX)
        if ending != name and ending not in NAMES:
            for meant in difflib.get_close_matches(ending, NAMES, n=1, cutoff=0.7):
                raise BadSetting(f"{name} is not a setting. Did you mean {PREFIX}{meant}?")


def warn_of_unknown_names() -> None:
    refuse_misspellings()
    known = [PREFIX + name for name in NAMES]
    for name in sorted(os.environ):
        if name.upper().startswith(PREFIX) and name not in known:
            print(
                f"Warning: {name} is not a setting, and is ignored. "
                f"The settings are {', '.join(known)} and DATABASE_URL.",
                file=sys.stderr,
            )


def data_folder() -> Path:
    folder = Path(text("BLACKJACK_DATA_DIR") or user_data_path("blackjack", appauthor=False))
    try:
        return folder.expanduser().absolute()
    except RuntimeError:
        raise BadSetting(f"BLACKJACK_DATA_DIR starts in an unknown home folder: {folder}") from None


def choice(name: str, default: str, other: str) -> str:
    value = text(name).lower() or default
    if value not in (default, other):
        raise BadSetting(f"{name} must be {default} or {other}, not {text(name)!r}.")
    return value


def flag(name: str, default: bool = False) -> bool:
    if not (value := text(name).lower()):
        return default
    if value in ("1", "yes", "on", "0", "no", "off"):
        return value in ("1", "yes", "on")
    return choice(name, "false", "true") == "true"


def own_secret() -> str:
    """Any quotes are part of it: without them it would be another key, and end every login."""
    secret = os.environ.get("BLACKJACK_SECRET_KEY", "").strip()
    if secret in ('""', "''"):
        return ""
    if secret and (len(secret) < 50 or len(set(secret)) < 5):
        raise BadSetting(
            "BLACKJACK_SECRET_KEY must be at least 50 random characters. "
            "Unset it, and the site makes its own."
        )
    return secret


def site_url() -> SplitResult | None:
    """BLACKJACK_URL as a browser would write it, with no slash at its end."""
    if not (value := text("BLACKJACK_URL")):
        return None
    try:
        url = urlsplit(value)
        host, port = (url.hostname or "").rstrip(".").encode("idna").decode(), url.port
        if url.scheme not in ("http", "https") or "@" in url.netloc or port == 0:
            raise ValueError
        if not re.fullmatch(r"[a-z0-9][a-z0-9.-]*|[0-9a-f:]+", host):
            raise ValueError
    except ValueError:
        raise BadSetting(
            "BLACKJACK_URL must be one address, with http:// or https://, "
            "such as https://blackjack.example.org."
        ) from None
    path = url.path.rstrip("/")
    if not re.fullmatch(r"(/[\w~-][\w.~-]*)*", path, re.ASCII) or url.query or url.fragment:
        raise BadSetting(
            "BLACKJACK_URL may end only in a plain path, such as /blackjack/: "
            "letters from a to z, digits and - _ . ~ between single slashes."
        )
    netloc = f"[{host}]" if ":" in host else host
    if port not in (None, 443 if url.scheme == "https" else 80):
        netloc += f":{port}"
    return SplitResult(url.scheme, netloc, path, "", "")


def user_header() -> str:
    if not (name := text("BLACKJACK_USER_HEADER")):
        return ""
    if not re.fullmatch(r"[A-Za-z0-9-]+", name):
        raise BadSetting(
            "BLACKJACK_USER_HEADER must be a header's name, with no underscore, "
            f"such as Remote-User, not {name!r}."
        )
    if name.lower() in NOT_A_USER:
        raise BadSetting(f"BLACKJACK_USER_HEADER cannot be {name}, which names no person.")
    if not trusted_proxies():
        raise BadSetting(
            "BLACKJACK_USER_HEADER needs BLACKJACK_TRUSTED_PROXIES: "
            "the address from which your proxy connects, such as 127.0.0.1."
        )
    return name


def trusted_proxies() -> list[IPv4Network | IPv6Network]:
    networks = []
    for entry in text("BLACKJACK_TRUSTED_PROXIES").replace(",", " ").split():
        try:
            networks.append(ip_network(entry, strict=False))
        except ValueError:
            raise BadSetting(
                "BLACKJACK_TRUSTED_PROXIES must be addresses or networks, "
                f"such as 127.0.0.1,10.0.0.0/24, not {entry!r}."
            ) from None
        if not networks[-1].prefixlen:
            raise BadSetting(f"BLACKJACK_TRUSTED_PROXIES has {entry}, which would trust everyone.")
    return networks


def metrics_token() -> str:
    if not re.fullmatch(r"[!-~]*", token := text("BLACKJACK_METRICS_TOKEN")):
        raise BadSetting("BLACKJACK_METRICS_TOKEN must be one word of ASCII, to fit in a header.")
    if token.lower() in ("1", "yes", "on", "true", "0", "no", "off", "false"):
        raise BadSetting("BLACKJACK_METRICS_TOKEN is a secret, not a switch. Unset, it is off.")
    return token


def postgresql() -> dict[str, Any] | None:
    """DATABASE_URL as Django wants it. No message quotes it, since it holds the password."""
    if not (url := text("DATABASE_URL")):
        return None
    example = "postgresql://user:password@host:5432/name"
    if not url.startswith(("postgres://", "postgresql://")):
        raise BadSetting(f"DATABASE_URL must look like {example}. Unset it to use SQLite.")
    if not (find_spec("psycopg") and find_spec("psycopg_pool")):
        raise BadSetting("DATABASE_URL needs the postgres extra: install blackjack-site[postgres].")
    from psycopg import ProgrammingError
    from psycopg.conninfo import conninfo_to_dict

    try:  # PostgreSQL's own parser, so that a URL means here what it means to psql.
        options = {key: str(value) for key, value in conninfo_to_dict(url).items()}
        if not re.fullmatch(r"[^@/]{1,63}", options.get("dbname", "")):
            raise ValueError
        # A raw @ or / in the password would move a part of it here, and so into error messages.
        if "@" in options.get("host", "") or not re.fullmatch(r"[0-9,]*", options.get("port", "")):
            raise ValueError
    except (ProgrammingError, ValueError):
        raise BadSetting(
            f"DATABASE_URL must look like {example}, with only PostgreSQL's own options, "
            "and with signs such as @, / and % in the password percent-encoded."
        ) from None
    return {
        "ENGINE": "blackjack_site.postgresql",
        "NAME": options.pop("dbname"),
        **{key.upper(): options.pop(key, "") for key in ("user", "password", "host", "port")},
        "OPTIONS": {
            "connect_timeout": SECONDS_TO_CONNECT,
            "tcp_user_timeout": 10_000,  # Or a cut cable would hold a thread for many minutes.
            **options,
            "pool": {
                "min_size": 1,
                "max_size": THREADS + 4,  # For the table watcher, two pushers and the downloads.
                "timeout": SECONDS_TO_CONNECT,
                # Its pauses double. Once it has given up, the next request tries again at once.
                "reconnect_timeout": 2,
            },
        },
    }
