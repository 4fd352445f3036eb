"""Staying within reach: the event loop, a listener that stops, a new address, and sleep."""

import asyncio
import time
from contextlib import closing, contextmanager

import pytest
import wakepy

from scorekeeper.cli.prompt.phone_switch import PhoneSwitch
from scorekeeper.errors import YachtError
from scorekeeper.store.folder import Folder
from scorekeeper.web import addresses, awake
from tests.games import full_rounds
from tests.phones.clients import Client, eventually


@pytest.fixture
def switch(tmp_path):
    with closing(PhoneSwitch(Folder(tmp_path / "home"))) as switch:
        yield switch


def test_it_runs_on_the_selector_loop_whichever_is_the_systems_own(serve, table, monkeypatch):
    monkeypatch.setattr(asyncio, "new_event_loop", lambda: pytest.fail("the system's own loop"))
    assert Client(serve(table).address).ask("/").status == 200


def test_the_prompt_says_once_that_listening_has_stopped_and_phones_starts_it_again(switch, table):
    first, game = switch.switch_on(table, "127.0.0.1:0"), table.load().game
    ann = Client(first.address, "Ann")
    switch.next_notice(game)
    first._server.stop()
    assert "Listening has stopped" in switch.next_notice(game).text
    assert switch.next_notice(game) is None
    assert switch.switch_on(table, None).address == first.address
    assert ann.tap("throw", "Ann", dice="12345").status == 200


def test_the_network_is_looked_at_again_each_time(switch, table, monkeypatch):
    def is_on(*names):
        """The made-up networks all lead to loopback."""
        places = [addresses.Place("127.0.0.1", 0, name, [name], []) for name in names]
        monkeypatch.setattr(addresses, "read_places", lambda listen, adapters: places)
        return switch.switch_on(table, None).place.host

    assert is_on("cable.test") == "cable.test"
    address, bind = switch.on.address, addresses._listen_at

    def bind_if_connected(place, ports):
        if place.host == "down.test":
            raise YachtError("That is not this computer's address.")
        return bind(place, ports)

    monkeypatch.setattr(addresses, "_listen_at", bind_if_connected)
    assert (is_on("down.test", "cable.test"), switch.on.address) == ("cable.test", address)
    assert is_on("wifi.test", "cable.test") == "wifi.test"
    Client(switch.on.address, "Ann")
    assert is_on("better.test", "wifi.test") == "wifi.test"  # which a phone has reached
    assert is_on("better.test") == "better.test"


def test_the_laptop_stays_awake_while_phones_are_on_during_play_and_for_a_while_after(
    serve, table, monkeypatch
):
    @contextmanager
    def running(on_fail):
        held.append(on_fail)
        yield
        held.pop()

    held = []
    monkeypatch.setattr(awake, "_LOOK_SECONDS", 0.01)
    monkeypatch.setattr(wakepy.keep, "running", running)
    phones = serve(table)
    eventually(lambda: held == ["pass"])
    for line in [*full_rounds("Ann Bob Cy"), "tiebreak Ann 6 Bob 1 Cy 2"]:
        table.submit(line)
    time.sleep(0.1)
    assert held
    monkeypatch.setattr("scorekeeper.web.phones.BETWEEN_GAMES_SECONDS", 0)
    eventually(lambda: not held)
    table.submit("undo")
    eventually(lambda: held)
    phones.close()
    assert not held


def test_the_game_goes_on_if_the_laptop_cannot_be_kept_awake(serve, table, monkeypatch, capfd):
    def running(on_fail):
        asked.append(on_fail)
        raise OSError

    asked = []
    monkeypatch.setattr(wakepy.keep, "running", running)
    ann = Client(serve(table).address, "Ann")
    eventually(lambda: asked)
    assert ann.tap("throw", "Ann", dice="12345").status == 200
    assert capfd.readouterr() == ("", "")


def test_the_pages_are_told_when_the_program_stops(phones):
    with closing(Client(phones.address, "Ann").stream()) as stream:
        stream.state()
        phones.close()
        assert [name for name, _ in iter(stream.event, None)][-1] == "stopped"
