"""A phone without a browser, and the laptop that it talks to. Both keep to loopback."""

import http.client
import itertools
import json
import os
import re
import socket
import time
from contextlib import closing
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

from tests.terminal import Terminal

HOST = "table.test"
"""A browser takes 127.0.0.1 for a secure origin, and a home network's address for none."""
MENDS = ("move", "menddice", "mendpoints", "mendcall")
_ids = itertools.count()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(condition):
    give_up = time.monotonic() + 30
    while not (found := condition()):
        assert time.monotonic() < give_up, "it never came true"
        time.sleep(0.01)
    return found


def id_of(name, state):
    return next((it["id"] for it in state["table"]["players"] if it["name"] == name), name)


def tap_in(state, do, name, **fields):
    """The tap that a page which shows that state would send for the player of that name."""
    tap = {"do": do, "id": f"tap-{next(_ids)}"}
    if do == "join":
        return {**tap, "name": name}
    if do in ("agree", "decline"):
        return {**tap, "proposal": fields.get("proposal") or state["proposals"][0]["id"]}
    if do in ("playagain", "calltime", "restartclock", "endgame", "playon"):
        return {**tap, "game": state["table"]["game"], **fields}
    tap["seat"] = id_of(name, state)
    if do == "leave":
        return {**tap, "game": state["table"]["game"]}
    if do in ("sit", "stand"):
        return tap
    seat = next((each for each in state["seats"] if each["id"] == tap["seat"]), {})
    revision = seat.get("cardRevision" if do in MENDS else "revision", "")
    if do == "undo":
        revision = (seat.get("undo") or {}).get("revision", "")
    if do in ("throw", "place"):
        fields.setdefault("kept", "")
    dice = {key: [int(die) for die in fields[key]] for key in ("dice", "kept") if key in fields}
    return {**tap, "game": state["table"]["game"], "revision": revision, **fields, **dice}


class Laptop(Terminal):
    """The real prompt, with phones on."""

    def __init__(self, *arguments, listen=f"{HOST}:0", env=(), **options):
        paths = [str(Path(__file__).with_name("made_up_host")), os.environ.get("PYTHONPATH")]
        env = {"PYTHONPATH": os.pathsep.join(filter(None, paths)), **dict(env)}
        super().__init__("play", "--phones", "--listen", listen, *arguments, env=env, **options)
        self.address = self.address_shown()
        self.listen = urlsplit(self.address).netloc

    def address_shown(self):
        """It is read from all that was drawn, since a phone's entry may replace it at once."""
        pattern = rb"http://[\w.]+:\d+/\w{11}"
        self.wait_for(lambda: re.search(pattern, self.received))
        return re.findall(pattern, self.received)[-1].decode()


class Answer(NamedTuple):
    status: int
    text: str
    headers: http.client.HTTPMessage

    @property
    def why(self):
        return json.loads(self.text).get("why")

    @property
    def is_proposed(self):
        return json.loads(self.text).get("proposed", False)


class Stream:
    def __init__(self, connection):
        self._socket = connection.sock
        self._response = connection.getresponse()
        self.status = self._response.status

    def event(self):
        """The next event's name and data, or None at the stream's end."""
        fields = {}
        while line := self._response.readline().decode().strip():
            name, _, value = line.partition(": ")
            fields[name] = value
        return (fields.get("event", "state"), json.loads(fields["data"])) if fields else None

    def state(self, condition=lambda state: True):
        for _ in range(1000):
            name, data = self.event()
            if name == "state" and condition(data):
                return data
        raise AssertionError("no such state came")

    def close(self):
        self._response.close()
        self._socket.close()


class Client:
    def __init__(self, address, *seats, scans=True):
        self.url = urlsplit(address)
        self.headers = {"Host": self.url.netloc}
        if scans:
            self.headers["Cookie"] = self.ask(self.url.path).headers["set-cookie"].partition(";")[0]
        for name in seats:
            assert self.tap("sit", name).status == 200

    def begin(self, path, body=None, **headers):
        """Send a request, and give its connection. A header that is None is left out."""
        connection = http.client.HTTPConnection("127.0.0.1", self.url.port, timeout=30)
        origin = {} if body is None else {"Origin": f"http://{self.url.netloc}"}
        headers = {k: v for k, v in {**self.headers, **origin, **headers}.items() if v is not None}
        try:
            connection.request("GET" if body is None else "POST", path, body, headers)
        except OSError:
            connection.close()
            raise
        return connection

    def ask(self, path, body=None, **headers):
        with closing(self.begin(path, body, **headers)) as connection:
            response = connection.getresponse()
            return Answer(response.status, response.read().decode(), response.headers)

    def stream(self):
        return Stream(self.begin("/events"))

    def state(self):
        while True:
            with closing(self.stream()) as stream:
                if stream.status != 429:  # these clients are quicker than any thumb
                    return stream.state()
            time.sleep(0.1)

    def seat(self, name):
        state = self.state()
        return next(each for each in state["seats"] if each["id"] == id_of(name, state))

    def written(self, do, name=None, **fields):
        """A tap as the page would send it now."""
        return json.dumps(tap_in(self.state(), do, name, **fields))

    def proposals(self):
        """What each open proposal says."""
        return [" ".join(each["sentences"]) for each in self.state()["proposals"]]

    def choices(self, name, box, to=""):
        query = urlencode({"seat": self.seat(name)["id"], "box": box, "to": to})
        return json.loads(self.ask(f"/mends?{query}").text)

    def send(self, body):
        """Send a tap, again if it was too soon, as the page does."""
        while (answer := self.ask("/tap", body)).status == 429:
            time.sleep(0.1)
        return answer

    def tap(self, do, name=None, **fields):
        return self.send(self.written(do, name, **fields))
