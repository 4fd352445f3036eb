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
from urllib.parse import urlsplit

from tests.terminal import Terminal

HOST = "table.test"
"""A browser takes 127.0.0.1 for a secure origin, and a home network's address for none."""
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


class Laptop(Terminal):
    """The real prompt, with phones on."""

    def __init__(self, *arguments, listen=f"{HOST}:0", **options):
        paths = [str(Path(__file__).with_name("made_up_host")), os.environ.get("PYTHONPATH")]
        env = {"PYTHONPATH": os.pathsep.join(filter(None, paths))}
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
        with closing(self.stream()) as stream:
            return stream.state()

    def seat(self, name):
        return next(each for each in self.state()["seats"] if each["name"] == name)

    def written(self, do, seat, **fields):
        """A tap as the page would send it now."""
        if do not in ("sit", "stand", "join") and "revision" not in fields:
            fields["revision"] = self.seat(seat)["revision"]
        if "dice" in fields:
            fields |= {key: [int(die) for die in fields.get(key, "")] for key in ("dice", "kept")}
        return json.dumps({"do": do, "id": f"tap-{next(_ids)}", "seat": seat, **fields})

    def send(self, body):
        """Send a tap, again if it was too soon, as the page does."""
        while (answer := self.ask("/tap", body)).status == 429:
            time.sleep(0.1)
        return answer

    def tap(self, do, seat, **fields):
        return self.send(self.written(do, seat, **fields))
