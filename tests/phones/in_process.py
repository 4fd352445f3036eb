"""A phone that calls the web layer directly, with no server to start or wait for."""

import asyncio
import json
from typing import NamedTuple
from urllib.parse import unquote

from scorekeeper.store.folder import Folder
from scorekeeper.table.table import Table
from scorekeeper.web.access import access_path, earlier_access, new_access
from scorekeeper.web.agreements import Agreements
from scorekeeper.web.room import Room
from scorekeeper.web.routes import app_for
from scorekeeper.web.streams import Streams
from tests.phones.clients import tap_in

HOST, PORT = "127.0.0.1", 8556


class Answer(NamedTuple):
    status: int
    headers: dict[bytes, bytes]
    body: bytes


class Phone:
    """It has scanned the code. Whatever would be answered with a 500 is raised instead."""

    def __init__(self, home, number, cookie=None):
        """With a cookie, it comes back to a program that has been started again."""
        folder = Folder(home)
        earlier = earlier_access(folder, HOST, folder.load(number)) if cookie else {}
        access = earlier.get(PORT) or new_access(number)
        self.room = Room(folder, Table(folder, number), access, access_path(folder, HOST, PORT))
        self._app = app_for(self.room, Agreements(self.room), Streams(self.room), [HOST], PORT)
        self._runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self.cookie = cookie
        if not cookie:
            given = self.ask("GET", f"/{access.key}").headers[b"set-cookie"]
            self.cookie = given.decode().partition(";")[0]

    def close(self):
        self._runner.close()

    def ask(self, method, target, body=b"", headers=()):
        """The answer or, of a stream, its first event. A header that is None is left out."""
        path, _, query = target.partition("?")
        own = {"host": f"{HOST}:{PORT}", "origin": f"http://{HOST}:{PORT}", "cookie": self.cookie}
        scope = {
            "type": "http",
            "scheme": "http",
            "method": method,
            "path": unquote(path),
            "raw_path": path.encode(),
            "query_string": query.encode(),
            "client": (HOST, 1),
            "server": (HOST, PORT),
            "headers": [
                (name.encode(), value.encode("latin-1"))
                for name, value in {**own, **dict(headers)}.items()
                if value is not None
            ],
        }
        start, *parts = self._runner.run(self._messages(scope, body))
        body = b"".join(part["body"] for part in parts)
        return Answer(start["status"], dict(start["headers"]), body)

    async def _messages(self, scope, body):
        sent, to_receive = [], asyncio.Queue()
        to_receive.put_nowait({"type": "http.request", "body": body})

        async def send(message):
            sent.append(message)
            if message["type"] == "http.response.body":
                to_receive.put_nowait({"type": "http.disconnect"})

        await self._app(scope, to_receive.get, send)
        return sent

    def state(self):
        return json.loads(self.ask("GET", "/events").body.removeprefix(b"data: "))

    def written(self, do, name, **fields):
        """A tap as the page would send it now."""
        return tap_in(self.state(), do, name, **fields)

    def send(self, tap):
        return self.ask("POST", "/tap", json.dumps(tap).encode())

    def tap(self, do, seat, **fields):
        return self.send(self.written(do, seat, **fields))
