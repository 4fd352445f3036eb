"""The phones as the laptop sees them. Importing this imports the web libraries."""

import time
from typing import NamedTuple

import segno

from scorekeeper.engine.game import Game
from scorekeeper.engine.standings import status
from scorekeeper.errors import YachtError
from scorekeeper.languages import ENGLISH
from scorekeeper.languages.files import load
from scorekeeper.store.folder import Folder
from scorekeeper.table.feed import Notice
from scorekeeper.table.table import Table
from scorekeeper.web import addresses
from scorekeeper.web.access import access_path, earlier_access, new_access
from scorekeeper.web.addresses import Place, listen_at_one_of
from scorekeeper.web.agreements import Agreements
from scorekeeper.web.awake import Awake
from scorekeeper.web.room import Room
from scorekeeper.web.routes import app_for
from scorekeeper.web.server import Server
from scorekeeper.web.streams import Streams

A_WHILE_SECONDS = 30
BETWEEN_GAMES_SECONDS = 60 * 60


class Company(NamedTuple):
    """Who is at the table by phone."""

    connected: list[str]
    out_of_touch: list[str]
    watchers: int
    is_overdue: bool
    """No phone has come, and one should have by now."""


class Proposed(NamedTuple):
    """A proposal as the laptop shows it."""

    id: str
    text: str


def places_for(listen: str | None) -> list[Place]:
    return addresses.read_places(listen, addresses.this_machines_adapters())


def require_somewhere_to_listen(listen: str | None) -> None:
    _, listener = listen_at_one_of(places_for(listen))
    listener.close()


class Phones:
    """It listens from when it is made until it is closed."""

    def __init__(self, folder: Folder, table: Table, places: list[Place]) -> None:
        saved = table.load()
        place, listener = listen_at_one_of(
            places, lambda it: earlier_access(folder, it.host, saved)
        )
        port = listener.getsockname()[1]
        access = earlier_access(folder, place.host, saved).get(port) or new_access(saved.number)
        try:
            self._room = Room(folder, table, access, access_path(folder, place.host, port))
        except YachtError:
            listener.close()
            raise
        self.place = place._replace(port=port)
        self._streams = Streams(self._room)
        self._agreements = Agreements(self._room)
        app = app_for(self._room, self._agreements, self._streams, place.known_as, port)
        self._server = Server(app, self._streams, listener)
        self._awake = Awake(self._is_needed)
        self._began = time.monotonic()

    def _is_needed(self) -> bool:
        """During play and for a while after, since nobody touches the laptop between games."""
        saved = self._room.picture().moment.saved
        idle_seconds = time.time() - self._room.folder.last_used(saved.number)
        return status(saved.game) != "finished" or idle_seconds < BETWEEN_GAMES_SECONDS

    @property
    def is_listening(self) -> bool:
        return self._server.is_listening

    @property
    def has_had_a_phone(self) -> bool:
        return self._streams.has_had_a_phone or bool(self._room.access.seats)

    @property
    def address(self) -> str:
        return f"http://{self.place.host}:{self.place.port}/{self._room.access.key}"

    def is_at(self, place: Place) -> bool:
        is_same_host = (place.address, place.host) == (self.place.address, self.place.host)
        return is_same_host and place.port in (None, 0, self.place.port)

    def code(self) -> list[list[bool]]:
        """The address as a QR code, with its margin: for each square, whether it is dark."""
        rows = segno.make_qr(self.address, error="l").matrix_iter()
        return [[bool(square) for square in row] for row in rows]

    def players_in(self, game: Game) -> frozenset[str]:
        """The ids of the players whose seat a phone has."""
        return frozenset(each.id for each in game.players if each.id in self._room.access.seats)

    def company(self, game: Game) -> Company:
        access, open_pages = self._room.access, self._streams.phones
        holders = {it.name: access.seats[it.id] for it in game.players if it.id in access.seats}
        has_waited = time.monotonic() - self._began > A_WHILE_SECONDS
        return Company(
            connected=[name for name, phone in holders.items() if phone in open_pages],
            out_of_touch=[name for name, phone in holders.items() if phone not in open_pages],
            watchers=len(open_pages - set(holders.values())),
            is_overdue=has_waited and not self._streams.has_had_a_phone,
        )

    def next_notice(self) -> Notice | None:
        return self._room.notices.popleft() if self._room.notices else None

    @property
    def game_number(self) -> int:
        """The game that the phones are at. They can go on to a rematch by themselves."""
        return self._room.access.games[-1]

    def proposal(self) -> Proposed | None:
        """The oldest open proposal."""
        proposals = self._room.proposals.open
        if not proposals:
            return None
        return Proposed(proposals[0].id, " ".join(proposals[0].in_words(load(ENGLISH))))

    def agree(self, proposal: Proposed) -> None:
        self._agreements.agree(proposal.id, phone=None)

    def move_to(self, table: Table) -> None:
        self._room.move_to(table)

    def free(self, player_id: str) -> None:
        self._room.give_seat(player_id, None)

    def close(self, forgets: bool = False) -> None:
        """Stop listening. Unless it forgets them, the phones come back when it is next started."""
        self._room.close(forgets)
        self._server.stop()
        self._awake.close()
