"""`war app --lan`: where the phones in the room can find this computer. No other host is asked."""

import os
import socket
from collections.abc import Callable
from contextlib import suppress
from ipaddress import IPv4Address
from urllib.parse import urlsplit

import psutil
import segno

from war.game.errors import InputError

ADDRESSES = "WAR_LAN_ADDRESSES"
"""The environment variable that takes them from the command to the server, which alone knows its port."""
EVERYWHERE = "0.0.0.0"
VIRTUAL = ("br-", "bridge", "docker", "tailscale", "tun", "utun", "veth", "vbox", "vir", "vm", "wg")
"""How the names of the interfaces of containers, virtual machines and VPNs begin. Phones are seldom there."""


def addresses(chosen: str = EVERYWHERE) -> list[str]:
    """This computer's, with the likeliest to be the room's first; or just the `chosen` one of them."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name.lower().startswith(VIRTUAL), not ip.is_private, not entry.address.startswith("192.168."), ip)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
        if not (ip := IPv4Address(entry.address)).is_loopback and not ip.is_link_local
    ]
    ranked = [str(ip) for *_, ip in sorted(found)]
    if not ranked:
        raise InputError("This computer is on no network. Join the one that the phones use, and try again.")
    if chosen == EVERYWHERE:
        return ranked
    if chosen not in ranked:
        raise InputError(f"With --lan, --server.address must be one of: {', '.join(ranked)}.")
    return [chosen]


def announce(link_to: Callable[[str], str]) -> None:
    """Tell the host, and through `WAR_ORIGIN` the pages, the address to hand out."""
    listed = os.environ[ADDRESSES].split()
    link, *others = map(link_to, listed)
    os.environ["WAR_ORIGIN"] = urlsplit(link)._replace(path="").geturl()
    print(f"\nOn a phone on the same network, scan this or open {link}\n")
    with suppress(UnicodeEncodeError):  # A log file on Windows has no block characters.
        segno.make_qr(link).terminal(compact=True)
    if others:
        print(f"\nIf that does not open, try {' or '.join(others)}")
    public = any(IPv4Address(address).is_global for address in listed)
    who = "on the internet, unless a firewall stops them," if public else "on this computer's networks"
    print(f"\nAnyone {who} can now open War Lab. There is no password. Ctrl+C stops it.", flush=True)
