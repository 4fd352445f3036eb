"""Where to listen: this machine's address on the home network, and a port."""

import errno
import os
import platform
import re
import socket
from collections.abc import Callable, Iterable
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network
from pathlib import Path
from typing import NamedTuple

import ifaddr

from scorekeeper.disk import reason
from scorekeeper.errors import MalformedError, YachtError
from scorekeeper.phrases import listed, quoted, visible

USUAL_PORTS = range(8556, 8606)
_EVERY_INTERFACE = "0.0.0.0"
_LAST_PORT = 65535

_HOME_NETWORKS = [IPv4Network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
"""The likeliest first."""
_VIRTUAL = re.compile(
    r"^(br-|bridge|cni|gpd|ipsec|lx[cd]|nord|podman|ppp|tap|tun|utun|vbox|veth|virbr|vmnet|wg|zt)"
    r"|anyconnect|docker|fortinet|hamachi|hyper-v|mullvad|proton|tailscale|tunnel|virtualbox|vmware"
    r"|vpn|wi-?fi direct|wintun|wireguard|wsl|zerotier",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^wl|^en0$|wi-?fi|wireless|wlan", re.IGNORECASE)
_POINT_TO_POINT = 31  # a prefix this long leaves no room for a phone
_WINDOWS_HOTSPOT = "192.168.137.1"  # Wi-Fi Direct keeps it even while the hotspot is off
_WSL_PREFIX = 20  # that of the network which WSL 2 makes between itself and Windows


class Adapter(NamedTuple):
    name: str
    address: str
    prefix: int = 24
    is_down: bool = False

    @property
    def is_out_of_reach(self) -> bool:
        """Whether phones on the home network are unlikely to reach it."""
        if self.is_down or self.address == _WINDOWS_HOTSPOT or self.is_inside_wsl:
            return True
        return bool(_VIRTUAL.search(self.name)) or self.prefix >= _POINT_TO_POINT

    @property
    def is_inside_wsl(self) -> bool:
        """Whether it is WSL's own address, rather than one that WSL shares with Windows."""
        is_wsl = "WSL_DISTRO_NAME" in os.environ or "microsoft" in platform.release().lower()
        is_like_its_own = self.prefix == _WSL_PREFIX or self.address.startswith("172.")
        return is_wsl and is_like_its_own

    def __str__(self) -> str:
        return f"{self.address} ({visible(self.name)})"


class Place(NamedTuple):
    address: str
    """The one to listen on."""
    port: int | None
    """None for any of the usual ones."""
    host: str
    """What the phones are told."""
    known_as: list[str]
    """What a request may call this machine."""
    others: list[Adapter]
    """Where else the phones might have to go."""


def this_machines_adapters() -> list[Adapter]:
    return [
        Adapter(adapter.nice_name, ip.ip, ip.network_prefix, _is_down(adapter.name))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)  # an IPv6 address is a tuple
    ]


def _is_down(name: str) -> bool:
    """Whether Linux says that the adapter is disconnected. On Windows, binding to it fails."""
    with suppress(OSError):
        return Path("/sys/class/net", name, "operstate").read_bytes().strip() == b"down"
    return False


def ranked(adapters: Iterable[Adapter]) -> list[Adapter]:
    """Those with a private address, the likeliest to be the home network first."""
    by_rank = []
    for each in adapters:
        for rank, network in enumerate(_HOME_NETWORKS):
            if IPv4Address(each.address) in network:
                by_rank.append((each.is_out_of_reach, not _WIRELESS.search(each.name), rank, each))
    return [each for *_, each in sorted(by_rank)]


def read_places(listen: str | None, adapters: list[Adapter]) -> list[Place]:
    """The place that `--listen` names or else those that may be the home network, best first."""
    name, port = _name_and_port(listen or "")
    private = ranked(adapters)
    if name:
        return [_place(name, port, adapters)]
    if reachable := [each for each in private if not each.is_out_of_reach]:
        return [_place(each.address, port, adapters) for each in reachable]
    raise YachtError(_why_there_is_no_place(adapters))


def _place(name: str, port: int | None, adapters: list[Adapter]) -> Place:
    try:
        address = socket.gethostbyname(name)
    except (OSError, UnicodeError):
        raise MalformedError(f"{quoted(name)} is no address or name that is known here.") from None
    private, known_as = ranked(adapters), [name, address]
    if address == _EVERY_INTERFACE:
        known_as = [*(each.address for each in [*private, *adapters]), "localhost"]
        name = next((each for each in known_as if not each.startswith("127.")), "localhost")
    return Place(
        address, port, name, known_as, [it for it in private if it.address not in (name, address)]
    )


def _name_and_port(listen: str) -> tuple[str, int | None]:
    text = f":{listen}" if listen.isdecimal() else listen.lower()
    found = re.fullmatch(r"([a-z0-9.-]*)(?::([0-9]{1,5}))?", text)
    if not found or int(found[2] or 0) > _LAST_PORT:
        raise MalformedError(
            f"--listen takes an IPv4 address or a name, with or without a port up to {_LAST_PORT}, "
            f"as in 192.168.1.20:8556; not {quoted(listen)}."
        )
    return found[1], None if found[2] is None else int(found[2])


def _why_there_is_no_place(adapters: list[Adapter]) -> str:
    if inside := next((each for each in ranked(adapters) if each.is_inside_wsl), None):
        return (
            f"Phones cannot reach {inside.address}, which is inside WSL. Run yacht in Windows "
            "itself, or turn on WSL's mirrored networking, or give an address with --listen."
        )
    problem = "This computer seems to be on no home network, so phones cannot reach it."
    others = [each for each in adapters if not IPv4Address(each.address).is_loopback]
    if not others:
        return f"{problem} Join the Wi-Fi, or give an address with --listen."
    named = listed(map(str, others), "or")
    return f"{problem} Join the Wi-Fi or, if they are on {named}, give that to --listen."


def listen_at_one_of(
    places: list[Place], earlier_ports: Callable[[Place], Iterable[int]] = lambda place: ()
) -> tuple[Place, socket.socket]:
    """The first place that can be bound, and its socket. If none can, raises the first error."""
    failures = []
    for place in places:
        try:
            return place, _listen_at(place, earlier_ports(place))
        except YachtError as error:
            failures.append(error)
    raise failures[0]


def _listen_at(place: Place, earlier_ports: Iterable[int]) -> socket.socket:
    """A listening socket. Unless a port is named, one that the phones know already comes first."""
    any_ports = USUAL_PORTS if place.port is None else [0]
    for port in [place.port] if place.port else [*earlier_ports, *any_ports]:
        try:
            return socket.create_server((place.address, port))
        except OSError as error:
            failure = error
    where = place.host if place.port is None else f"{place.host}:{place.port}"
    if failure.errno == errno.EADDRINUSE:
        why = "another program has that port"
    elif failure.errno == errno.EADDRNOTAVAIL:
        why = "that is not this computer's address"
    else:
        why = reason(failure)
    raise YachtError(f"Cannot listen for phones on {where}: {why}. Give --listen another.")
