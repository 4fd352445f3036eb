"""Putting what a command has made into a file, or where a browser can open it."""

import os
import stat
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from scorekeeper import disk
from scorekeeper.disk import cannot_write, reason, write_atomically
from scorekeeper.errors import MalformedError, StorageError
from scorekeeper.phrases import listed, quoted, visible
from scorekeeper.session import Session
from scorekeeper.store.database import looks_like_a_save
from scorekeeper.store.folder import Folder

TALLY_PAGE = "yacht-tally.html"
RECORDS_PAGE = "yacht-records.html"
_SECONDS_TO_FAIL = 1
# In a process of its own, a browser can neither print over the card nor make the prompt wait.
_OPENER = """
import os, sys, webbrowser
print("ready", flush=True)
os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
sys.exit(not webbrowser.open(sys.argv[1]))
"""


class FileContents(NamedTuple):
    data: bytes
    is_text: bool = True


class Exported(NamedTuple):
    what: str
    """What was written, such as "game 3" or "12 games"."""
    file: str
    format: str


class Printed(NamedTuple):
    what: str
    file: str
    is_opened: bool
    """Whether a browser took the file."""


def sheet_name(number: int) -> str:
    return f"yacht-game-{number}.html"


def require_ending(file: str, endings: Sequence[str], advice: str = "") -> str:
    """The file's ending, if it has one. Raises if that promises another kind of file."""
    ending = Path(file).suffix.lower()
    if ending and ending not in endings:
        raise MalformedError(
            f"That cannot be written as {quoted(ending)}; end the name in "
            f"{listed(endings, 'or')}. {advice}".strip()
        )
    return ending


def deliver(
    session: Session, made: FileContents, what: str, kind: str, file: str | None, force: bool
) -> Exported | FileContents:
    """Write what was made to the file. Without one, the contents themselves are the reply."""
    if file is None or is_standard_output(file):
        return made
    _write_file(file, made.data, force, session.folder)
    return Exported(what, file, kind)


def keep_page(
    session: Session, page: bytes, what: str, file: str | None, force: bool, own_name: str
) -> Printed:
    """Write a page and open it. Without a file, it replaces the last of its name in sheets/."""
    if file is None:
        path = (session.sheets / own_name).absolute()
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise cannot_write(path, error) from None
        file, force = str(path), True
    _write_file(file, page, force, session.folder)
    return Printed(what, file, _open_in_browser(expanded(file)))


def remove_pages(session: Session, number: int) -> None:
    """Remove a game's printed sheet, and the printed tally and records, which may hold it too."""
    for folder in {session.sheets, session.folder.home / "sheets"}:
        for page in (folder / sheet_name(number), folder / TALLY_PAGE, folder / RECORDS_PAGE):
            try:
                page.unlink()
            except (FileNotFoundError, NotADirectoryError):
                continue
            except OSError as error:
                session.listener.note(f"Cannot remove {page}: {reason(error)}; delete it yourself.")


def is_standard_output(file: str) -> bool:
    """Whether the file is our output, by any name. Opening that again would write over it."""
    if file == "-":
        return True
    try:
        found = expanded(file).stat()
        return found.st_ino != 0 and os.path.samestat(found, os.fstat(sys.stdout.fileno()))
    except (OSError, ValueError, AttributeError):
        return False


def _write_file(file: str, data: bytes, force: bool, folder: Folder) -> None:
    """Write a file that the user named. It replaces another only if forced, and never a save."""
    path, name, found = expanded(file), visible(file), None
    try:
        with suppress(FileNotFoundError):
            found = path.stat()
        if found and stat.S_ISDIR(found.st_mode):
            raise StorageError(f"{name} is a folder; name a file, such as night.html.")
        if _is_ours(path, found, folder):
            raise StorageError(
                f"{name} is where yacht keeps its games, and nothing is exported over those files; "
                "choose another place, such as night.html."
            )
        if found is None:
            if not Path(os.path.realpath(path)).parent.is_dir():
                raise StorageError(f"There is no folder for {name}; make it, or choose another.")
            write_atomically(path, data)
        elif stat.S_ISFIFO(found.st_mode) or stat.S_ISCHR(found.st_mode):  # nothing is replaced
            path.write_bytes(data)
        elif not force:
            raise StorageError(f"{name} already exists; add --force to replace it.")
        elif stat.S_ISREG(found.st_mode) and found.st_nlink == 1:
            write_atomically(path, data)
        else:  # a new file in its place would no longer be the one that its other names lead to
            disk.once_free(path, lambda: path.write_bytes(data))
    except OSError as error:
        raise cannot_write(path, error) from None
    except ValueError:
        raise StorageError(f"{name} cannot be a file's name; choose another.") from None


def expanded(file: str) -> Path:
    with suppress(RuntimeError, ValueError):  # no such user, so the ~ is part of the name
        return Path(file).expanduser()
    return Path(file)


def _is_ours(path: Path, found: os.stat_result | None, folder: Folder) -> bool:
    """Whether writing there could harm a saved game, in this home or another.

    Links may lead into our folders, and out of them.
    """
    real = Path(os.path.realpath(path))
    for place in folder.own_places():
        if real.is_relative_to(os.path.realpath(place)):
            return True
        if _is_same(real.parent, place) or _is_same(real, place):  # whatever the letter case
            return True
    if found is None or not stat.S_ISREG(found.st_mode):
        return False
    with suppress(OSError), disk.open_file(path) as file:
        if looks_like_a_save(file.read(100)):
            return True
    return any(_is_same(path, folder.path(number)) for number in folder.numbers())


def _is_same(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return False


def _open_in_browser(path: Path) -> bool:
    """Open the file, and say whether a browser took it. One that runs on for a moment has."""
    environment = {name: value for name, value in os.environ.items() if name != "TERM"}
    try:
        opener = subprocess.Popen(  # without TERM, it passes over browsers that need a terminal
            [sys.executable, "-I", "-c", _OPENER, path.resolve().as_uri()],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=environment,
            cwd=Path(sys.executable).anchor,  # Windows cannot remove a folder that a program is in
            start_new_session=True,
        )
    except OSError:
        return False
    assert opener.stdout
    with opener.stdout:
        opener.stdout.readline()
    try:
        return opener.wait(_SECONDS_TO_FAIL) == 0
    except subprocess.TimeoutExpired:
        threading.Thread(target=opener.wait, daemon=True).start()
        return True
