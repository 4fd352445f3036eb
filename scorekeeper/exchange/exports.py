"""A saved game in each format that it can be exported to."""

import json
from contextlib import suppress
from pathlib import Path

from scorekeeper.engine.summary import summarise
from scorekeeper.errors import StorageError
from scorekeeper.exchange.formats import Format
from scorekeeper.exchange.spreadsheet import write_csv
from scorekeeper.notation.writing import write_transcript
from scorekeeper.phrases import visible
from scorekeeper.store.documents import Saved
from scorekeeper.store.files import cannot_write, write_atomically


def render(saved: Saved, kind: Format) -> bytes:
    match kind:
        case Format.TRANSCRIPT:
            text = write_transcript(saved.log, saved.date)
        case Format.CSV:
            text = write_csv(saved)
        case Format.JSON:
            text = json.dumps(summarise(saved.game, saved.number)) + "\n"
        case Format.HTML:
            from scorekeeper.exchange.sheet import write_sheet  # only this format pays for Jinja2

            text = write_sheet(saved)
    return text.encode()


def write_file(path: Path, data: bytes, force: bool) -> None:
    name = visible(str(path))
    with suppress(RuntimeError):  # no such user, so the ~ is part of the name
        path = path.expanduser()
    try:
        if path.is_dir():
            raise StorageError(f"{name} is a folder; name a file, such as night.html.")
        if not path.parent.is_dir():
            raise StorageError(f"There is no folder for {name}; make it, or choose another.")
        if path.exists() and not force:
            raise StorageError(f"{name} already exists; add --force to replace it.")
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # a device or a pipe is written to, never replaced
        else:
            write_atomically(path.resolve(), data)
    except OSError as error:
        raise cannot_write(path, error) from None
