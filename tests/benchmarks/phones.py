"""How long a tap takes to reach every phone, and how large the page and the process are."""

import http.client
import json
import re
import selectors
import shutil
import socket
import statistics
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from scorekeeper.web.page_files import page_files
from tests.benchmarks.entering import enter_to_redraw
from tests.benchmarks.measuring import (
    EIGHT,
    Figure,
    called_rounds,
    ratio,
    run,
    side_by_side,
    start_game,
    yacht,
)
from tests.games import full_rounds
from tests.phones.clients import Client, Laptop, tap_in
from tests.terminal import Terminal

_PAUSE_SECONDS = 0.13  # out of step with the laptop's own polls


class _Crowd:
    """Open streams, read in one thread so that the measuring takes little from the measured."""

    def __init__(self, laptop, opened):
        self._laptop, self._opened = laptop, opened
        self._selector = opened.enter_context(selectors.DefaultSelector())
        self._selector.register(laptop.child.child_fd, selectors.EVENT_READ, "screen")
        self.players = {name: Client(laptop.address, name) for name in EIGHT}
        self._received = dict.fromkeys(EIGHT, b"")
        self._taps = {}
        for name, client in self.players.items():
            self.listen(client, name)
            self._taps[name] = http.client.HTTPConnection("127.0.0.1", client.url.port)
            opened.callback(self._taps[name].close)
        give_up = time.perf_counter() + 30
        while not all(re.search(rb'data: {"serial".*\n\n', it) for it in self._received.values()):
            assert time.perf_counter() < give_up, "a stream never began"
            self._read(1)
        self.rest()

    def listen(self, client, name):
        stream = self._opened.enter_context(
            socket.create_connection(("127.0.0.1", client.url.port))
        )
        headers = "".join(f"{key}: {value}\r\n" for key, value in client.headers.items())
        stream.sendall(f"GET /events HTTP/1.1\r\n{headers}\r\n".encode())
        self._selector.register(stream, selectors.EVENT_READ, name)

    def _read(self, timeout):
        for key, _ in self._selector.select(timeout):
            if key.data == "screen":
                self._laptop.child.read_nonblocking(65536, 1)
                continue
            data = key.fileobj.recv(2**20)
            assert data and b" 503 " not in data, "a stream was refused or has ended"
            if key.data in self._received:
                self._received[key.data] = (self._received[key.data] + data)[-20_000:]

    def rest(self):
        until = time.perf_counter() + _PAUSE_SECONDS
        while time.perf_counter() < until:
            self._read(0.01)

    def _state(self, name):
        whole = self._received[name].rpartition(b"\n\n")[0]
        return json.loads(whole[whole.rindex(b'data: {"serial"') + 6 :].partition(b"\n")[0])

    def seconds_to_reach_all(self, names, dice):
        """Each of these players throws the dice at once or, with none, takes that back."""
        fields = {"dice": dice} if dice else {}
        bodies = {}
        for name in names:
            tap = tap_in(self._state(name), "throw" if dice else "undo", name, **fields)
            bodies[name] = json.dumps(tap)
            self._taps[name].close()
            self._taps[name].connect()
        started, behind = time.perf_counter(), set(EIGHT)
        for name, body in bodies.items():
            headers = {**self.players[name].headers, "Origin": f"http://{self._laptop.listen}"}
            self._taps[name].request("POST", "/tap", body.encode(), headers)
        while behind:
            assert time.perf_counter() < started + 30, "the tap never came"
            self._read(1)
            behind = {name for name in behind if not self._shows(name, names, dice)}
        seconds = time.perf_counter() - started
        assert {self._taps[name].getresponse().status for name in names} == {200}
        self.rest()
        return seconds

    def _shows(self, phone, names, dice):
        players = self._state(phone)["table"]["players"]
        return all(bool(each["dice"]) == bool(dice) for each in players if each["name"] in names)


def measure(folder):
    start_game(folder, rounds=11)
    with Terminal("play", "--home", folder) as prompt:
        redraw = statistics.median(enter_to_redraw(prompt) for _ in range(80))
    with Laptop("--home", folder, listen="127.0.0.1:0") as laptop, ExitStack() as opened:
        crowd = _Crowd(laptop, opened)
        yield from _figures(crowd, redraw, "eight phones")
        for _ in range(100):
            crowd.listen(Client(laptop.address), "watcher")
        yield from _figures(crowd, redraw, "eight phones and 100 watchers")
        client = Client(laptop.address)
        paths = [f"/page/{it}" for it in page_files()]
        size = sum(len(client.ask(path).text.encode()) for path in ["/", *paths])
        yield Figure("The phones' page, with all its files", size / 1000, 100, " KB")
        status = Path(f"/proc/{laptop.child.pid}/status").read_text()
        peak = int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6
        yield Figure("The prompt with all those pages, peak memory", peak, 100, " MB")
    for games in (3, 10_000):
        yield from _an_evenings_pages(folder / str(games), games, redraw)


def _an_evenings_pages(home, games, redraw):
    """Three finished games of eight are tonight's, and the others are older."""
    lines = [f"players: {','.join(EIGHT)}", "date: 2020-01-01", *full_rounds(EIGHT)]
    run(yacht(home, "import", "-"), "\n".join(lines))
    for number in range(2, games - 2):
        shutil.copy(home / "games/1.json", home / f"games/{number}.json")
    last_round = [f"{name} yacht {50 * (name == EIGHT[0])}" for name in EIGHT]
    for _ in range(3):
        run(yacht(home, "play", *EIGHT), "\n".join([*called_rounds(11), *last_round]))
    with Laptop("--home", home, listen="127.0.0.1:0") as laptop:
        phone = Client(laptop.address, EIGHT[0])
        phone.headers["Accept-Language"] = "de"
        sheet = f"/sheet/{phone.state()['table']['game'] - 1}"

        def fetch(path):
            assert phone.ask(path).status == 200

        pages = [partial(fetch, path) for path in ("/tonight", sheet)]
        tonight, printed = side_by_side(*pages, runs=15, reset=lambda: time.sleep(_PAUSE_SECONDS))
    among = f"among {games:,} games, to the prompt"
    yield ratio(f"Tonight, {among}", tonight, redraw, 10)
    yield ratio(f"An earlier game's sheet, {among}", printed, redraw, 10)


def _figures(crowd, redraw, who):
    alone, together = [], []
    for _ in range(5):
        for names in [*([name] for name in EIGHT), EIGHT, EIGHT]:
            times = [crowd.seconds_to_reach_all(names, dice) for dice in ("44426", "")]
            (together if names == EIGHT else alone).extend(times)
    yield ratio(f"A tap, {who}, to the prompt", statistics.median(alone), redraw, 2)
    yield ratio(f"The slowest of eight at once, {who}, to the prompt", max(together), redraw, 15)
