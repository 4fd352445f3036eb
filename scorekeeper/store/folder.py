"""The folder of games: their numbers, the current one, and who may write."""

import os
import re
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from scorekeeper.disk import (
    cannot_write,
    locked,
    once_free,
    read_file,
    reason,
    remove_unfinished_write,
    write_atomically,
)
from scorekeeper.errors import StorageError
from scorekeeper.store import documents
from scorekeeper.store.database import Document, read_document, write_document
from scorekeeper.store.documents import Listing, Saved
from scorekeeper.store.migrations import NewerFormatError

T = TypeVar("T")
Stamp = tuple[int, int, int]
_LARGEST_POINTER = 100  # bytes
HOW_TO_START = "start one with yacht new Ann Bob, or yacht play"


def _number_of(name: str, suffix: str) -> int | None:
    """The number in a file's name, or None unless it is a name that we would give."""
    stem = name.removesuffix(suffix)
    is_ours = name.endswith(suffix) and re.fullmatch("[1-9][0-9]*", stem)
    return int(stem) if is_ours else None


class _Replayed(NamedTuple):
    document: Document
    saved: Saved
    written: bytes = b""
    """The file's bytes, if it was this process that wrote them."""


class _Held:
    """A game that is locked for editing."""

    def __init__(self, saved: Saved) -> None:
        self.saved, self.is_edited = saved, False


class _ThreadState(threading.local):
    """What one thread holds. Any other must wait for the lock, as another process would."""

    def __init__(self) -> None:
        self.held: dict[int, _Held] = {}


class Folder:
    """The home folder. Every saved game is read, locked and written through it."""

    def __init__(self, home: Path) -> None:
        self.home = home
        self.cache = home / "cache"
        self.people = home / "people.json"
        self.phones = home / "phones"
        self._pointer = home / "current"
        self._highest: int | None = None
        self._replayed: _Replayed | None = None
        self._thread = _ThreadState()

    def path(self, number: int) -> Path:
        return self.home / "games" / f"{number}.json"

    def clock_path(self, number: int) -> Path:
        return self.home / "clocks" / f"{number}.json"

    def review_path(self, number: int) -> Path:
        return self.cache / "reviews" / str(number)

    def numbers(self) -> list[int]:
        return self._numbers_in("games", ".json")

    def saved_last(self, count: int) -> list[int]:
        def saved_at(number: int) -> int:
            stamp = self.stamp(number)
            return stamp[1] if stamp else 0

        return sorted(sorted(self.numbers(), key=saved_at)[-count:])

    def strays(self) -> list[Path]:
        """Files among the games that have no game's name, such as a sync program's copies."""
        return [
            self.home / "games" / name
            for name in sorted(self._names_in("games"))
            if ".json" in name.lower() and name[0] != "." and _number_of(name, ".json") is None
        ]

    def own_places(self) -> list[Path]:
        """All in the home folder that is ours. The rest of it may be the user's."""
        folders = (self.home / name for name in ("games", "deleted", "clocks", "locks"))
        return [*folders, self.phones, self.cache, self.people, self._pointer]

    def current(self) -> int:
        if (number := self.marked_current()) is not None:
            return number
        numbers = self.numbers()
        if not numbers:
            raise StorageError(f"There is no game yet; {HOW_TO_START}.")
        # Guessing could put an entry in the wrong game.
        raise StorageError(
            f"No game is marked as current; yacht resume {numbers[-1]} picks the latest, "
            "and yacht games lists them all."
        )

    def marked_current(self) -> int | None:
        number = self._pointed_at()
        return number if self.has(number) else None

    def has(self, number: int) -> bool:
        return os.path.lexists(self.path(number))

    def stamp(self, number: int) -> Stamp | None:
        """Something that changes whenever the game is saved, for watchers to poll."""
        try:
            found = self.path(number).stat()
        except OSError:
            return None
        return found.st_ino, found.st_mtime_ns, found.st_size

    def load(self, number: int) -> Saved:
        """Read a game. That needs no lock, since a save replaces the file whole."""
        if held := self._thread.held.get(number):
            return held.saved
        last = self._replayed
        if last and last.written and last.saved.number == number:
            with suppress(OSError):  # the full read below names the cause
                if read_file(self.path(number), len(last.written)) == last.written:
                    return last.saved.copy()
        return self._read(number, self._replay)

    def listing(self, number: int) -> Listing:
        return self._read(number, documents.decode_listing)

    def read(self, number: int, decode: Callable[[int, Document], T]) -> T:
        """Decode a game's document, with any entries that this thread has yet to save."""
        held = self._thread.held.get(number)
        if held is None:
            return self._read(number, decode)
        saved = held.saved
        return decode(number, documents.encode(saved.filing, saved.log, saved.memory))

    def _read(self, number: int, decode: Callable[[int, Document], T]) -> T:
        path = self.path(number)
        try:
            return decode(number, read_document(path))
        except OSError as error:
            self.require(number)
            problem = f"cannot be read ({reason(error)}); check {path}"
        except NewerFormatError as newer:
            problem = f"was saved in a newer format ({newer}); upgrade yacht to open {path}"
        except ValueError as damage:
            problem = (
                f"is damaged: {damage}. {path} is left as it is; "
                "mend or restore it, or carry on with yacht new"
            )
        raise StorageError(f"Game {number} {problem}.")

    @contextmanager
    def holding(self, number: int) -> Iterator[_Held]:
        """Lock a game, and save it at the end if it is marked as edited and nothing is raised.

        Within another hold by the same thread, only the outer one saves. Until then no other thread
        sees the edits, so none of them may be confirmed.
        """
        if held := self._thread.held.get(number):
            yield held
            return
        self.require(number)
        with self.game_lock(number):
            held = self._thread.held[number] = _Held(self.load(number))
            before = held.saved.copy()
            try:
                yield held
            finally:
                del self._thread.held[number]
            if held.is_edited:
                saved = documents.remembering(held.saved, before)
                document = documents.encode(saved.filing, saved.log, saved.memory)
                written = write_document(self.path(number), document)
                self._replayed = _Replayed(document, saved.copy(), written)

    def game_lock(self, number: int) -> AbstractContextManager[None]:
        if self._thread.held.get(number):
            return nullcontext()
        return locked(self.home / "locks" / f"{number}.lock", f"game {number}")

    def numbering_lock(self) -> AbstractContextManager[None]:
        """The lock to hold while calling `add`, `replace` or `point_at`."""
        return locked(self.home / "locks" / "folder.lock", "the list of games")

    def import_lock(self) -> AbstractContextManager[None]:
        return locked(self.home / "locks" / "import.lock", "importing")

    def people_lock(self) -> AbstractContextManager[None]:
        return locked(self.home / "locks" / "people.lock", "the list of merged names")

    def last_used(self, number: int) -> float:
        """The time at which the game was last saved, or any game was made current."""
        times = [0.0]
        for path in (self.path(number), self._pointer):
            with suppress(OSError):
                times.append(path.stat().st_mtime)
        return max(times)

    def highest_number(self) -> int:
        """The last number given out. The folder is listed once, and probed after that."""
        if self._highest is None:
            used = [*self.numbers(), *self._numbers_in("deleted", ""), self._pointed_at()]
            self._highest = max(used)
        while any(map(os.path.lexists, self._traces(self._highest + 1))):
            self._highest += 1
        return self._highest

    def add(self, document: Document) -> int:
        """Save a new game and make it current, or do neither."""
        number = self.highest_number() + 1
        write_document(self.path(number), document)
        try:
            self.point_at(number)
        except StorageError:
            with suppress(OSError):
                self.path(number).unlink()
            raise
        return number

    def replace(self, number: int, document: Document) -> None:
        """Save another game under a number that is in use, and make it current."""
        with self.game_lock(number):
            self.require(number)
            write_document(self.path(number), document)
        self.point_at(number)

    def point_at(self, number: int) -> None:
        write_atomically(self._pointer, f"{number}\n".encode(), locked=True)

    def delete(self, number: int) -> None:
        self.require(number)
        game, marker = self._traces(number)
        with self.numbering_lock(), self.game_lock(number):
            write_atomically(marker, b"", locked=True)  # keeps the number from being reused
            self.forget_review(number)  # first too, so that a kill cannot leave it behind
            try:
                once_free(game, game.unlink)
            except OSError as error:
                raise cannot_write(game, error) from None
            remove_unfinished_write(game)
            with suppress(OSError):
                self.clock_path(number).unlink()
            self.forget_review(number)

    def forget_review(self, number: int) -> None:
        path = self.review_path(number)
        with suppress(OSError):
            path.unlink()
        remove_unfinished_write(path)

    def _pointed_at(self) -> int:
        try:
            return max(int(read_file(self._pointer, _LARGEST_POINTER)), 0)
        except (OSError, ValueError):
            return 0

    def _traces(self, number: int) -> tuple[Path, Path]:
        return self.path(number), self.home / "deleted" / str(number)

    def _numbers_in(self, subfolder: str, suffix: str) -> list[int]:
        found = (_number_of(name, suffix) for name in self._names_in(subfolder))
        return sorted(number for number in found if number is not None)

    def _names_in(self, subfolder: str) -> list[str]:
        folder = self.home / subfolder
        try:
            return os.listdir(folder)  # noqa: PTH208 (making 10,000 paths takes longer than this)
        except FileNotFoundError:
            return []
        except OSError as error:
            raise StorageError(
                f"Cannot read {folder}: {reason(error)}; check it, or choose another --home."
            ) from None

    def require(self, number: int) -> None:
        if not self.has(number):
            advice = "yacht games lists them" if self.numbers() else HOW_TO_START
            raise StorageError(f"There is no game {number}; {advice}.")

    def _replay(self, number: int, document: Document) -> Saved:
        """Decode a game, unless it is the very one this process decoded or saved last."""
        last = self._replayed
        if last is None or last.saved.number != number or last.document != document:
            last = self._replayed = _Replayed(document, documents.decode(number, document))
        return last.saved.copy()
