"""A saved game in each format that it can be exported to."""

import json

from scorekeeper.engine.summary import summarise
from scorekeeper.exchange.formats import Format
from scorekeeper.exchange.spreadsheet import write_csv
from scorekeeper.notation.writing import write_transcript
from scorekeeper.store.documents import Saved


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
