"""Who may come in, and which phone has which seat. It is kept on disk, to outlast the program."""

import hmac
import secrets
import time
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec

from scorekeeper.disk import MB, read_file, write_atomically
from scorekeeper.engine.game import Game
from scorekeeper.engine.seats import name_key, seat_of
from scorekeeper.errors import StorageError
from scorekeeper.store.documents import Saved
from scorekeeper.store.folder import Folder

LIFETIME_SECONDS = 12 * 60 * 60
KEY_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"  # none that looks like another
KEY_LENGTH = 11  # over 54 bits


class Access(msgspec.Struct, frozen=True):
    key: Annotated[str, msgspec.Meta(pattern=f"^[{KEY_LETTERS}]{{{KEY_LENGTH}}}\\Z")]
    began: float
    games: Annotated[tuple[int, ...], msgspec.Meta(min_length=1)]
    """The numbers of the games that the phones have followed, the present one last."""
    seats: dict[str, str]
    """The phone that has each seat, by its player's id."""

    @property
    def has_lapsed(self) -> bool:
        return not abs(time.time() - self.began) < LIFETIME_SECONDS

    def opens_with(self, key: str) -> bool:
        return not self.has_lapsed and hmac.compare_digest(key.lower().encode(), self.key.encode())

    def new_cookie(self) -> str:
        return self._cookie_of(secrets.token_hex(12))

    def phone_with(self, cookie: str) -> str | None:
        """The phone that was given this cookie, if any was."""
        phone = cookie.partition(".")[0]
        is_ours = hmac.compare_digest(cookie.encode(), self._cookie_of(phone).encode())
        return phone if is_ours and not self.has_lapsed else None

    def with_seat(self, player: str, phone: str | None) -> "Access":
        """The access with that player's seat given to the phone or, without one, freed."""
        seats = {each: holder for each, holder in self.seats.items() if each != player}
        return msgspec.structs.replace(self, seats=seats | {player: phone} if phone else seats)

    def moved(self, earlier: Game, saved: Saved) -> "Access":
        """The access for another game, in which each phone has the seats of the same people.

        A game that is no rematch may give them other ids, so they are found by name. Anyone who
        sits it out keeps their seat for a later one.
        """
        if saved.number == self.games[-1]:
            return self
        seats = {it: phone for it, phone in self.seats.items() if earlier.seat_with(it) is None}
        for player in earlier.players:
            if phone := self.seats.get(player.id):
                seat = seat_of(saved.game, player.name)
                seats[name_key(player.name) if seat is None else saved.game.players[seat].id] = (
                    phone
                )
        games = (*(number for number in self.games if number != saved.number), saved.number)
        return Access(self.key, self.began, games, seats)

    def _cookie_of(self, phone: str) -> str:
        """A phone's random token and its HMAC, so that watchers need no record."""
        return f"{phone}.{hmac.digest(self.key.encode(), phone.encode(), 'sha256').hex()}"


def new_access(game: int) -> Access:
    key = "".join(secrets.choice(KEY_LETTERS) for _ in range(KEY_LENGTH))
    return Access(key, time.time(), (game,), {})


def access_path(folder: Folder, host: str, port: int) -> Path:
    """Only one program can have a port, so the file needs no lock."""
    return folder.phones / f"{host}_{port}.json"


def write_access(path: Path, access: Access) -> None:
    write_atomically(path, msgspec.json.encode(access), locked=True, private=True)


def earlier_access(folder: Folder, host: str, saved: Saved) -> dict[int, Access]:
    """What this table had at each port of the host, likeliest first. Lapsed keys are removed."""
    found = []
    for path in folder.phones.glob("*_*.json"):
        access = _read_access(path)
        at_host, _, port = path.stem.rpartition("_")
        if access and access.has_lapsed:
            with suppress(OSError):
                path.unlink()
            continue
        is_here = at_host == host and port.isdecimal()
        if access and is_here and (moved := _at_the_same_table(folder, access, saved)):
            found.append((access.games[-1] != saved.number, -access.began, int(port), moved))
    return {port: access for *_, port, access in sorted(found, key=lambda each: each[:3])}


def has_seats_in(folder: Folder, number: int) -> bool:
    """Whether any phone could still come back to a seat in that game."""
    found = map(_read_access, folder.phones.glob("*_*.json"))
    return any(it and it.games[-1] == number and it.seats and not it.has_lapsed for it in found)


def _at_the_same_table(folder: Folder, access: Access, saved: Saved) -> Access | None:
    """The access moved to this game, if most of the players were in its last one."""
    with suppress(StorageError):
        earlier, names = folder.load(access.games[-1]).game, saved.game.names
        known = [name for name in names if seat_of(earlier, name) is not None]
        if 2 * len(known) > len(names):
            return access.moved(earlier, saved)
    return None


def _read_access(path: Path) -> Access | None:
    """Read the file. It holds no score, so one that is damaged only means scanning again."""
    try:
        return msgspec.json.decode(read_file(path, MB), type=Access)
    except (OSError, ValueError, RecursionError):
        return None
