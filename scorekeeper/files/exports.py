"""Saved games in each format that they can be exported to. Only xlsx and html import much."""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress

from scorekeeper.engine.summary import summarise
from scorekeeper.files.formats import Format
from scorekeeper.files.spreadsheets.grids import LARGEST_SPREADSHEET, OverLimitError
from scorekeeper.files.spreadsheets.write_csv import write_csv
from scorekeeper.notation.transcripts import write_transcript
from scorekeeper.records.tally import Tally
from scorekeeper.store.documents import Saved


def render(saved: Saved, kind: Format, tally: Callable[[], Tally]) -> bytes:
    """Only a workbook asks for the tally."""
    match kind:
        case Format.TRANSCRIPT:
            text = write_transcript(saved.log, saved.filing.date, saved.filing.occasion)
        case Format.JSON:
            text = json.dumps(summarise(saved.game, saved.number)) + "\n"
        case Format.HTML:
            from scorekeeper.files.sheet import write_sheet

            text = write_sheet(saved, story=None)
        case Format.CSV | Format.XLSX:
            return render_several([saved], kind, tally)
    return text.encode()


def render_several(games: Iterable[Saved], kind: Format, tally: Callable[[], Tally]) -> bytes:
    """For one of `FOR_SEVERAL_GAMES`. The games are held one at a time."""
    if kind is Format.JSON:
        objects = (json.dumps(summarise(saved.game, saved.number)) for saved in games)
        return f"[{', '.join(objects)}]\n".encode()
    with suppress(OverLimitError):
        if kind is Format.XLSX:
            from scorekeeper.files.spreadsheets.write_xlsx import write_xlsx

            data = write_xlsx(tally(), games)
        else:
            data = write_csv(games).encode()
        if len(data) <= LARGEST_SPREADSHEET:
            return data
    raise OverLimitError(
        f"Those games are over the limit for one {kind} file, which could then not be imported; "
        "export them in parts, with --games, --since or --until."
    )
