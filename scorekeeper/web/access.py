"""Who may come in, and which phone has which seat. It is kept on disk, to outlast the program."""

import hmac
import json
import secrets
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from scorekeeper.disk import MB, read_file, write_atomically
from scorekeeper.engine.seats import name_key
from scorekeeper.errors import StorageError
from scorekeeper.store.documents import Saved
from scorekeeper.store.folder import Folder

LIFETIME_SECONDS = 12 * 60 * 60
KEY_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"  # none that looks like another
KEY_LENGTH = 11  # over 54 bits


class Access(NamedTuple):
    key: str
    began: float
    game: int
    holders: dict[str, str]
    """The phone that has each seat, by the `name_key` of its player."""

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

    def holder_of(self, name: str) -> str | None:
        return self.holders.get(name_key(name))

    def with_holder(self, name: str, phone: str | None) -> "Access":
        holders = {key: each for key, each in self.holders.items() if key != name_key(name)}
        if phone:
            holders[name_key(name)] = phone
        return self._replace(holders=holders)

    def after_renaming(self, old: str, new: str) -> "Access":
        return self.with_holder(old, None).with_holder(new, self.holder_of(old))

    def _cookie_of(self, phone: str) -> str:
        """A phone's own word and its signature, so that watchers need no record."""
        return f"{phone}.{hmac.digest(self.key.encode(), phone.encode(), 'sha256').hex()}"


def new_access(game: int) -> Access:
    key = "".join(secrets.choice(KEY_LETTERS) for _ in range(KEY_LENGTH))
    return Access(key, time.time(), game, {})


def access_path(folder: Folder, host: str, port: int) -> Path:
    """Only one program can have a port, so the file needs no lock."""
    return folder.phones / f"{host}_{port}.json"


def write_access(path: Path, access: Access) -> None:
    write_atomically(path, json.dumps(access._asdict()).encode(), locked=True, private=True)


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
        if access and is_here and _is_same_table(folder, access.game, saved):
            found.append((access.game != saved.number, int(port), access))
    return {port: access._replace(game=saved.number) for _, port, access in sorted(found)}


def has_seats_in(folder: Folder, number: int) -> bool:
    """Whether any phone could still come back to a seat in that game."""
    found = map(_read_access, folder.phones.glob("*_*.json"))
    return any(it and it.game == number and it.holders and not it.has_lapsed for it in found)


def _is_same_table(folder: Folder, earlier: int, saved: Saved) -> bool:
    """Whether most of the players were in that earlier game, which may be this very one."""
    with suppress(StorageError):
        known = set(map(name_key, folder.listing(earlier).names))
        return 2 * len(known.intersection(map(name_key, saved.game.names))) > len(saved.game.names)
    return False


def _read_access(path: Path) -> Access | None:
    """Read the file. It holds no score, so one that is damaged only means scanning again."""
    try:
        access = Access(**json.loads(read_file(path, MB)))
    except (OSError, ValueError, TypeError, RecursionError):
        return None
    if [type(each) for each in access] != [str, float, int, dict]:
        return None
    is_a_key = len(access.key) == KEY_LENGTH and set(access.key) <= set(KEY_LETTERS)
    are_phones = all(type(phone) is str for phone in access.holders.values())
    return access if is_a_key and are_phones else None
