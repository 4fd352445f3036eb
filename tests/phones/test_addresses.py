"""Choosing where to listen. The adapters are made up, and only loopback is ever bound."""

import errno
import socket

import pytest

from scorekeeper.errors import YachtError
from scorekeeper.web import addresses
from scorekeeper.web.addresses import Adapter, listen_at_one_of, read_places
from tests.phones.clients import Client, free_port

LOOPBACK, PUBLIC = Adapter("lo", "127.0.0.1", 8), Adapter("eth0", "203.0.113.7")
DOCKER, VPN = Adapter("docker0", "172.17.0.1", 16), Adapter("tun0", "10.8.0.2")


@pytest.fixture(autouse=True)
def outside_wsl(monkeypatch):
    monkeypatch.delenv("WSL_DISTRO_NAME", raising=False)
    monkeypatch.setattr(addresses.platform, "release", lambda: "6.1.0-amd64")


@pytest.mark.parametrize(
    ("home", "others"),
    [
        (Adapter("wlp3s0", "192.168.1.20"), [LOOPBACK, PUBLIC, DOCKER, VPN]),
        (Adapter("eth1", "172.20.0.5"), [Adapter("virbr0", "192.168.122.1"), VPN]),
        (Adapter("en0", "10.0.0.8"), [Adapter("utun4", "10.2.0.2"), Adapter("en7", "192.168.3.2")]),
        (Adapter("eno1", "10.0.0.8"), [Adapter("office", "192.168.9.9", 32)]),
        (Adapter("eth1", "10.0.0.8"), [Adapter("wlan0", "192.168.1.9", is_down=True)]),
        (
            Adapter("Realtek PCIe GbE Family Controller", "10.0.0.8"),
            [
                Adapter("Microsoft Wi-Fi Direct Virtual Adapter #2", "192.168.173.1"),
                Adapter("Wireless 3", "192.168.137.1"),
            ],
        ),
        (
            Adapter("Intel(R) Wi-Fi 6 AX201 160MHz", "192.168.178.31"),
            [
                Adapter("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
                Adapter("Hyper-V Virtual Ethernet Adapter", "172.29.16.1"),
                Adapter("Bluetooth Device", "169.254.3.4"),
            ],
        ),
    ],
)
def test_the_default_is_the_home_networks_address_alone(home, others):
    place = read_places(None, [*others, home])[0]
    assert (place.address, place.host, set(place.known_as)) == (
        home.address,
        home.address,
        {home.address},
    )
    assert home not in place.others
    assert not {LOOPBACK, PUBLIC} & set(place.others)


@pytest.mark.parametrize(
    "adapters", [[], [LOOPBACK, PUBLIC], [Adapter("tailscale0", "100.64.0.9")], [DOCKER, VPN]]
)
def test_with_no_home_network_nothing_is_chosen(adapters):
    with pytest.raises(YachtError, match=r"no home network.*--listen") as refusal:
        read_places("9000", adapters)
    assert [it for it in adapters if it.address not in str(refusal.value)] in ([], [LOOPBACK])


def test_wsls_own_address_is_refused_by_name_and_one_shared_with_windows_is_not(monkeypatch):
    monkeypatch.setattr(addresses.platform, "release", lambda: "5.15.167.4-microsoft-standard-WSL2")
    for address in ("172.29.20.5", "192.168.208.7"):
        with pytest.raises(YachtError, match=f"{address}, which is inside WSL"):
            read_places(None, [Adapter("lo", "10.255.255.254", 32), Adapter("eth0", address, 20)])
    assert read_places(None, [Adapter("eth1", "192.168.1.20")])[0].address == "192.168.1.20"


def test_an_address_that_cannot_be_bound_gives_way_to_the_next(monkeypatch):
    def bind(address):
        if address[0] != "10.0.0.8":
            raise OSError(errno.EADDRNOTAVAIL, "not available")
        return "listener"

    monkeypatch.setattr(addresses.socket, "create_server", bind)
    places = read_places(None, [Adapter("wlan0", "192.168.1.20"), Adapter("eth0", "10.0.0.8")])
    assert listen_at_one_of(places) == (places[1], "listener")
    with pytest.raises(YachtError, match=r"192\.168\.1\.20: that is not this computer's address"):
        listen_at_one_of(places[:1])


def test_a_restart_on_any_port_comes_back_to_the_one_that_the_phones_know(serve, phones, table):
    ann = Client(phones.address, "Ann")
    phones.close()
    assert serve(table, "127.0.0.1:0").address == phones.address
    assert ann.tap("throw", "Ann", dice="12345").status == 200


def test_every_interface_is_used_only_if_named_and_phones_get_a_real_address():
    (place,) = read_places("0.0.0.0:9000", [LOOPBACK, DOCKER, Adapter("wlan0", "192.168.1.20")])
    assert (place.address, place.host, place.port) == ("0.0.0.0", "192.168.1.20", 9000)
    assert place.others == [DOCKER]


@pytest.mark.parametrize("listen", ["::1", "127.0.0.1:70000", "127.0.0.1:x", "http://a/", "²"])
def test_a_place_that_cannot_be_read_is_refused_before_a_game_is_started(yacht, listen):
    assert "--listen takes" in yacht.refuses("play", "Ann", "--listen", listen)


def test_a_port_in_use_is_passed_over_unless_it_was_named(monkeypatch, yacht):
    with socket.create_server(("127.0.0.1", 0)) as other:
        busy, spare = other.getsockname()[1], free_port()
        monkeypatch.setattr(addresses, "USUAL_PORTS", [busy, spare])
        with listen_at_one_of(read_places("127.0.0.1", []))[1] as listener:
            assert listener.getsockname() == ("127.0.0.1", spare)
        assert "has that port" in yacht.refuses(f"play Ann --phones --listen 127.0.0.1:{busy}")
