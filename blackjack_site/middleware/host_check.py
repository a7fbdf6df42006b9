"""What is settled before a request costs a session or a query."""

import ipaddress
import socket
from collections.abc import Callable
from functools import lru_cache
from urllib.parse import SplitResult

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port

from tables.core import health
from tables.core.outages import drop_connections
from tables.web import errors

# Endings that nobody can register, and those that common routers hand out.
HOME_NETWORKS = (
    *(".localhost", ".local", ".localdomain", ".lan", ".home", ".home.arpa", ".internal"),
    *(".fritz.box", ".speedport.ip"),
)


class HostCheckMiddleware:
    """The health check, the host name, the proxy's headers and the size of the request."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.path_info == "/healthz":  # Probes come by address and over plain http.
            return _health()
        meta = request.META
        meta["PEER_ADDR"] = meta.get("REMOTE_ADDR", "")  # Of the socket, which no header changes.
        host = meta.get("HTTP_HOST") or meta["SERVER_NAME"]
        if url := settings.SITE_URL:
            host = _last(meta.get("HTTP_X_FORWARDED_HOST", "")) or host
            known = split_domain_port(host)[0] == split_domain_port(url.netloc)[0]
            _trust_proxy(meta, host, url)
        else:
            known = _is_at_home(host)
        if not known and not request.path.startswith(settings.STATIC_URL):  # The refusal's styles.
            return errors.wrong_host(request, host)
        if _is_too_large(meta.get("CONTENT_LENGTH") or ""):
            return errors.too_large(request)
        return self.get_response(request)


def _health() -> HttpResponse:
    status, text = 200, "ok\n"
    try:
        health.check_database()
    except Error as error:
        errors.logger.error("The health check failed", exc_info=error)
        drop_connections()
        status, text = 503, "database unavailable\n"
    return HttpResponse(text, "text/plain", status, headers={"Cache-Control": "no-store"})


@lru_cache(maxsize=64)
def _is_at_home(host: str) -> bool:
    """Any other name may be a foreign site's, pointed at this machine to get past the router."""
    name = split_domain_port(host)[0]
    return bool(name) and (
        "." not in name
        or name.endswith(HOME_NETWORKS)
        or name == socket.gethostname().lower()
        or _is_address(name.strip("[]"))
    )


def _trust_proxy(meta: dict[str, str], host: str, url: SplitResult) -> None:
    meta["HTTP_HOST"] = url.netloc  # Proxies often drop the port, which links need.
    # A proxy that does not name the scheme would be redirected to https for ever.
    if host.lower() == url.netloc or not split_domain_port(host)[1]:
        meta.setdefault("HTTP_X_FORWARDED_PROTO", url.scheme)
    # The proxy adds the last entry. The client may have made up the others.
    if _is_address(client := _last(meta.get("HTTP_X_FORWARDED_FOR", ""))):
        meta["REMOTE_ADDR"] = client


def _last(header: str) -> str:
    return header.rpartition(",")[2].strip()


def _is_address(text: str) -> bool:
    try:
        ipaddress.ip_address(text)
    except ValueError:
        return False
    return "%" not in text  # A zone is free text, which PostgreSQL's address type refuses.


def _is_too_large(length: str) -> bool:
    limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    return length.isdecimal() and (len(length) > 20 or int(length) > limit)
