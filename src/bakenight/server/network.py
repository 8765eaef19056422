"""Listening, and finding the address that other devices at home can use."""

from __future__ import annotations

import errno
import ipaddress
import re
import socket
import sys
from collections.abc import Iterable
from contextlib import suppress

import ifaddr

from bakenight.server.errors import CannotServe

DEFAULT_PORT = 8642
_PORTS_TRIED = 20
BACKLOG = 2048
# Unix names an adapter with a short prefix, and Windows describes it in its maker's words.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vmnet|vbox|u?tun|tap|wg|zt|ppp|ipsec|cscotun|gpd)"
    r"|vpn|virtual|tunnel|hyper-v|vmware|wintun|wireguard|tailscale|zerotier|hamachi|nordlynx",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^wl|wi-?fi|wireless|802\.11", re.IGNORECASE)
#: A network this small has no room for a router, a computer and a phone.
_POINT_TO_POINT = 30


def listen(port: int | None, *, lan: bool = False) -> socket.socket:
    """Listens on `port` (0 for any free one), or on the first free one from the default."""
    candidates = range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TRIED) if port is None else [port]
    host, other = ("0.0.0.0", "127.0.0.1") if lan else ("127.0.0.1", "0.0.0.0")
    reason = ""
    for candidate in candidates:
        try:
            if sys.platform != "linux":
                _require_free(other, candidate)
            return listener(host, candidate)
        except OSError as error:
            busy = error.errno == errno.EADDRINUSE
            reason = (
                f"Port {candidate} is in use"
                if busy
                else f"Port {candidate} cannot be used: {error}"
            )
    raise CannotServe(f"{reason}. Choose another with --port.")


def listener(host: str, port: int) -> socket.socket:
    made = socket.create_server((host, port), backlog=BACKLOG)
    # Connections inherit this. Without it a small answer can wait 40 ms for an ACK.
    made.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return made


def _require_free(host: str, port: int) -> None:
    """macOS and Windows let two programs share a port if only one of them is on loopback."""
    with socket.socket() as probe:
        if sys.platform != "win32":
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        probe.bind((host, port))


def lan_addresses() -> list[str]:
    try:
        return likeliest_first(ifaddr.get_adapters())
    except OSError:
        return []


def likeliest_first(adapters: Iterable[ifaddr.Adapter]) -> list[str]:
    """The IPv4 addresses that a phone might reach: Wi-Fi, then wires, then VPNs and the like."""
    ranked = []
    for adapter in adapters:
        for ip in adapter.ips:
            if not isinstance(ip.ip, str):
                continue
            address, names = ipaddress.ip_address(ip.ip), (adapter.nice_name, ip.nice_name)
            if not address.is_loopback and not address.is_link_local:
                virtual = any(map(_VIRTUAL.search, names)) or ip.network_prefix >= _POINT_TO_POINT
                wireless = any(map(_WIRELESS.search, names))
                homely = ip.ip.startswith("192.168.")
                ranked.append((virtual, not wireless, not homely, not address.is_private, ip.ip))
    return [text for *_, text in sorted(ranked)]


def allow_open_files(wanted: int) -> None:
    """Each connection is an open file, and macOS starts a program with 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        while 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                return
            wanted //= 2
