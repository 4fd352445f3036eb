"""A TinyDB file that holds one document and is replaced whole on every write."""

import json
from pathlib import Path
from typing import Any

from tinydb import TinyDB
from tinydb.storages import Storage

from scorekeeper.store.files import write_atomically

Document = dict[str, Any]
_Tables = dict[str, dict[str, Any]]
_TABLE = "game"


class AtomicStorage(Storage):
    """TinyDB's own storage rewrites its file in place, so a crash can leave half a game."""

    def __init__(self, path: Path, fresh: bool = False) -> None:
        self.path = path
        self.fresh = fresh

    def read(self) -> _Tables | None:
        if self.fresh:
            return None
        data = self.path.read_bytes()
        if not data.strip():
            raise ValueError("it is empty")  # TinyDB would take this for an empty database
        try:
            tables: _Tables = json.loads(data)
        except (ValueError, RecursionError):
            raise ValueError("it is cut short, or is not JSON") from None
        return tables

    def write(self, data: _Tables) -> None:
        text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
        write_atomically(self.path, f"{text}\n".encode(), locked=True)


def read_document(path: Path) -> Document:
    """Raises OSError, or ValueError with the reason if the file is damaged."""
    with TinyDB(path, storage=AtomicStorage) as database:
        try:
            documents = database.table(_TABLE).all()
        except (AttributeError, TypeError):
            documents = []
    if len(documents) != 1:
        raise ValueError("it does not hold one game")
    return dict(documents[0])


def write_document(path: Path, document: Document) -> None:
    """Replace the file's document in one write. The caller holds the lock."""
    with TinyDB(path, storage=AtomicStorage, fresh=True) as database:
        database.table(_TABLE).insert(document)
