"""Where to listen: this machine's address on the home network, and a port."""

import errno
import re
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple

import ifaddr

from scorekeeper.disk import reason
from scorekeeper.errors import MalformedError, YachtError
from scorekeeper.phrases import listed, quoted

USUAL_PORTS = range(8556, 8606)
_EVERY_INTERFACE = "0.0.0.0"
_LAST_PORT = 65535

_HOME_NETWORKS = [IPv4Network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
"""The likeliest first."""
_VIRTUAL = re.compile(
    r"^(br-|bridge|cni|gpd|ipsec|lx[cd]|nord|podman|ppp|tap|tun|utun|vbox|veth|virbr|vmnet|wg|zt)"
    r"|anyconnect|docker|fortinet|hamachi|hyper-v|mullvad|proton|tailscale|tunnel|virtualbox|vmware"
    r"|vpn|wintun|wireguard|wsl|zerotier",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^wl|^en0$|wi-?fi|wireless|wlan", re.IGNORECASE)
_POINT_TO_POINT = 31  # a prefix this long leaves no room for a phone


class Adapter(NamedTuple):
    name: str
    address: str
    prefix: int = 24

    @property
    def is_virtual(self) -> bool:
        return bool(_VIRTUAL.search(self.name)) or self.prefix >= _POINT_TO_POINT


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
        Adapter(adapter.nice_name, ip.ip, ip.network_prefix)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)  # an IPv6 address is a tuple
    ]


def ranked(adapters: Iterable[Adapter]) -> list[Adapter]:
    """Those with a private address, the likeliest to be the home network first."""
    by_rank = []
    for each in adapters:
        for rank, network in enumerate(_HOME_NETWORKS):
            if IPv4Address(each.address) in network:
                by_rank.append((each.is_virtual, not _WIRELESS.search(each.name), rank, each))
    return [each for *_, each in sorted(by_rank)]


def read_place(listen: str | None, adapters: list[Adapter]) -> Place:
    """The place that `--listen` names or, as far as it names none, the home network."""
    name, port = _name_and_port(listen or "")
    private = ranked(adapters)
    if not name:
        name = _home_address(private)
    try:
        address = socket.gethostbyname(name)
    except (OSError, UnicodeError):
        raise MalformedError(f"{quoted(name)} is no address or name that is known here.") from None
    known_as = [name, address]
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


def _home_address(private: list[Adapter]) -> str:
    if private and not private[0].is_virtual:
        return private[0].address
    problem = "This computer seems to be on no home network, so phones cannot reach it."
    if not private:
        raise YachtError(f"{problem} Join the Wi-Fi, or give an address with --listen.")
    others = listed((f"{each.address} ({each.name})" for each in private), "or")
    raise YachtError(
        f"{problem} Join the Wi-Fi or, if they are on {others}, give that to --listen."
    )


def listen_at(place: Place, preferred_ports: Iterable[int] = ()) -> socket.socket:
    """A listening socket, on the place's port or else on the first one that is free."""
    ports = [*preferred_ports, *USUAL_PORTS] if place.port is None else [place.port]
    for port in ports:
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
