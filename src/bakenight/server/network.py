"""Listening, and finding the address that other devices at home can use."""

from __future__ import annotations

import errno
import ipaddress
import socket
import sys
from collections.abc import Iterable
from contextlib import suppress

import ifaddr

from bakenight.server.errors import CannotServe

DEFAULT_PORT = 8642
_PORTS_TRIED = 20
_BACKLOG = 2048
_NOT_THE_HOME_NETWORK = (
    *("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tap", "wg"),
    *("tailscale", "zt", "hyper-v", "virtualbox", "vmware"),
)


def listen(port: int | None, *, lan: bool = False) -> socket.socket:
    """Listens on `port` (0 for any free one), or on the first free one from the default."""
    candidates = range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TRIED) if port is None else [port]
    host, other = ("0.0.0.0", "127.0.0.1") if lan else ("127.0.0.1", "0.0.0.0")
    reason = ""
    for candidate in candidates:
        try:
            if sys.platform != "linux":
                _require_free(other, candidate)
            listener = socket.create_server((host, candidate), backlog=_BACKLOG)
        except OSError as error:
            busy = error.errno == errno.EADDRINUSE
            reason = (
                f"Port {candidate} is in use"
                if busy
                else f"Port {candidate} cannot be used: {error}"
            )
        else:
            # Connections inherit this. Without it a small answer can wait 40 ms for an ACK.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise CannotServe(f"{reason}. Choose another with --port.")


def _require_free(host: str, port: int) -> None:
    """macOS and Windows let two programs share a port if only one of them is on loopback."""
    with socket.socket() as probe:
        if sys.platform != "win32":
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        probe.bind((host, port))


def lan_addresses() -> list[str]:
    return likeliest_first(
        (adapter.nice_name, address.ip)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str)
    )


def likeliest_first(interfaces: Iterable[tuple[str, str]]) -> list[str]:
    """Of (interface, IPv4 address) pairs, the addresses a phone might reach, Wi-Fi before VPNs."""
    ranked = []
    for name, text in interfaces:
        address = ipaddress.ip_address(text)
        if not address.is_loopback and not address.is_link_local:
            virtual = name.lower().startswith(_NOT_THE_HOME_NETWORK)
            ranked.append((virtual, not text.startswith("192.168."), not address.is_private, text))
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
