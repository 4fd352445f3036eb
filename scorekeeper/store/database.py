"""TinyDB files that are replaced whole on every write. A game's holds one document."""

import json
import re
from collections import Counter
from pathlib import Path
from typing import Any, cast

from tinydb import TinyDB
from tinydb.storages import MemoryStorage, Storage

from scorekeeper.disk import MB, TooLargeError, read_file, write_atomically
from scorekeeper.errors import StorageError
from scorekeeper.phrases import quoted

Document = dict[str, Any]
_Tables = dict[str, dict[str, Any]]
_TABLE = "game"

LARGEST_SAVE = 10 * MB
_TOO_LARGE = f"it is over the limit of {LARGEST_SAVE // MB} MB for a saved game"


class _RepeatedKeyError(Exception):
    pass


class AtomicStorage(Storage):
    """Replaces the file whole. TinyDB's own rewrites it in place, which a crash can spoil."""

    def __init__(self, path: Path, fresh: bool = False) -> None:
        self.path = path
        self.fresh = fresh
        self.written = b""

    def read(self) -> _Tables | None:
        if self.fresh:
            return None
        try:
            return _tables_in(read_file(self.path, LARGEST_SAVE))
        except TooLargeError:
            raise ValueError(_TOO_LARGE) from None

    def write(self, data: _Tables) -> None:
        text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
        encoded = f"{text}\n".encode()
        if len(encoded) > LARGEST_SAVE:
            raise StorageError(f"The game cannot be saved: {_TOO_LARGE}. Nothing was changed.")
        write_atomically(self.path, encoded, locked=True)
        self.written = encoded


def _tables_in(data: bytes) -> _Tables:
    if not data.strip():
        raise ValueError("it is empty")  # TinyDB would take this for an empty database
    try:
        tables: _Tables = json.loads(data, object_pairs_hook=_without_repeats)
    except _RepeatedKeyError as repeated:
        raise ValueError(f"the key {quoted(str(repeated))} stands twice in one place") from None
    except (ValueError, RecursionError):
        raise ValueError("it is cut short, or is not JSON") from None
    return tables


def _without_repeats(pairs: list[tuple[str, Any]]) -> Document:
    """Make a JSON object, refusing a repeated key rather than let the last one win."""
    fields = dict(pairs)
    if len(fields) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise _RepeatedKeyError(key)
    return fields


def looks_like_a_save(data: bytes) -> bool:
    """Whether the bytes open as a save does. In a JSON export, "game" is a number."""
    return re.match(rb'(\xef\xbb\xbf)?\s*\{\s*"game"\s*:\s*\{', data) is not None


def read_document(path: Path) -> Document:
    """Read a game's document. Raises OSError, or ValueError with the reason for damage."""
    with TinyDB(path, storage=AtomicStorage) as database:
        return _only_document(database)


def document_in(data: bytes) -> Document:
    """The document in a save's bytes. Raises ValueError with the reason for damage."""
    with TinyDB(storage=MemoryStorage) as database:
        database.storage.write(_tables_in(data))
        return _only_document(database)


def _only_document(database: TinyDB) -> Document:
    try:
        documents = database.table(_TABLE).all()
    except (AttributeError, TypeError):
        documents = []
    if len(documents) != 1:
        raise ValueError("it does not hold one game")
    return dict(documents[0])


def write_document(path: Path, document: Document) -> bytes:
    """Replace the file's document in one write, and give its bytes. The caller holds the lock."""
    with TinyDB(path, storage=AtomicStorage, fresh=True) as database:
        database.table(_TABLE).insert(document)
        return cast(AtomicStorage, database.storage).written
