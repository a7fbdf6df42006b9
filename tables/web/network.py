"""The address at which other devices reach this machine. Nothing here sends a packet."""

import os
import re
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from pathlib import Path

import ifaddr

Address = IPv4Address | IPv6Address

# In the environment, which workers inherit whether they are forked or spawned. Not a setting.
LISTENING = "_BLACKJACK_LISTENING"
HOME_ROUTERS = ip_network("192.168.0.0/16")
# Adapters by name, on Linux, macOS and Windows. A bridge leads only to containers and VMs.
BRIDGES = re.compile(
    r"^(docker|br-|veth|virbr|lx[cd]br|podman|cni|vmnet|vboxnet|bridge1)|hyper-v|virtualbox|vmware",
    re.IGNORECASE,
)
VPNS = re.compile(r"^(u?tun|tap|wg|zt|ppp)|tailscale|zerotier|wireguard|wintun|vpn", re.IGNORECASE)


def remember_listening(host: Address, port: int) -> None:
    os.environ[LISTENING] = f"{host} {port}"


def listening() -> tuple[Address, int] | None:
    """Where `serve` listens. None under any other server."""
    host, _, port = os.environ.get(LISTENING, "").partition(" ")
    return (ip_address(host), int(port)) if host else None


def in_container() -> bool:
    """There, the machine's own address and port are not the ones that people open."""
    marks = ("/.dockerenv", "/run/.containerenv")
    return "KUBERNETES_SERVICE_HOST" in os.environ or any(Path(mark).exists() for mark in marks)


def is_this_computer(name: str) -> bool:
    """Whether a host name leads each device to itself.

    >>> [is_this_computer(name) for name in ("localhost", "[::1]", "0.0.0.0", "192.168.1.5")]
    [True, True, True, False]
    """
    try:
        address = ip_address(name.strip("[]"))
    except ValueError:
        return name in ("localhost", "localhost.localdomain") or name.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def origin(host: Address, port: int) -> str:
    return f"http://[{host}]:{port}" if host.version == 6 else f"http://{host}:{port}"


def origin_for_others(host: Address, port: int) -> str | None:
    """What other devices open to reach a server that listens there, if they can."""
    if host.is_loopback:
        return None
    address = _best_address(host.version) if host.is_unspecified else host
    return origin(address, port) if address else None


def _best_address(version: int) -> Address | None:
    ranks = {}
    for adapter in ifaddr.get_adapters():
        if BRIDGES.search(adapter.nice_name):
            continue
        is_vpn = bool(VPNS.search(adapter.nice_name))
        for each in adapter.ips:
            address = ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
            if address.version == version and not (address.is_loopback or address.is_link_local):
                ranks[address] = (not is_vpn, address in HOME_ROUTERS, address.is_private)
    return max(ranks, key=lambda address: ranks[address], default=None)
