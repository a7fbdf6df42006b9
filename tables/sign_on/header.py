"""Reading who the proxy says that a visitor is."""

import logging
from ipaddress import IPv6Address, ip_address

from django.conf import settings
from django.http import HttpRequest

from tables.models.players import IDENTITY_LENGTH

logger = logging.getLogger("blackjack.connections")  # It passes each message once a minute.


def identity_in(request: HttpRequest) -> str:
    """Empty unless a trusted proxy has sent one. Raises `ValueError` if it cannot be read."""
    if not (sent := request.headers.get(settings.USER_HEADER, "").strip(" ")):
        return ""
    if not _is_trusted(peer := request.META["PEER_ADDR"]):
        logger.warning("Ignored the user header of %s: see BLACKJACK_TRUSTED_PROXIES.", peer)
        return ""
    identity = sent.encode("latin-1").decode()  # Proxies send UTF-8, which WSGI reads as Latin-1.
    if len(identity) > IDENTITY_LENGTH or "\0" in identity:
        raise ValueError(identity)
    return identity


def _is_trusted(peer: str) -> bool:
    if not peer:  # As over a Unix socket.
        return False
    address = ip_address(peer)
    if isinstance(address, IPv6Address):  # A server on :: sees 127.0.0.1 as ::ffff:127.0.0.1.
        address = address.ipv4_mapped or address
    return any(address in network for network in settings.TRUSTED_PROXIES)
