"""Telling a spreadsheet from the other files that can be imported."""

import re

from scorekeeper.errors import MalformedError, YachtError

_ENDINGS = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".ods")
_START_LENGTH = 20_000


def has_spreadsheet_ending(source: str) -> bool:
    return source.lower().endswith(_ENDINGS)


def is_archive(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def refuse_old_workbook(data: bytes, name: str) -> None:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise MalformedError(
            f"{name} is an older Office file, such as .xls, or has a password; "
            "save it as .xlsx or .csv, without one."
        )


def starts_like_a_score_sheet(text: str) -> bool:
    """For text with another ending, or none. Spaces part the words of a transcript's lines too."""
    from scorekeeper.files.spreadsheets.layouts import layout_of
    from scorekeeper.files.spreadsheets.read_csv import read_csv

    start = text[:_START_LENGTH].rpartition("\n")[0]
    is_rules_file = re.search(r"(?m)^boxes *=", start)
    if is_rules_file or start.lstrip().startswith(("{", "[", "<")):
        return False
    try:
        return layout_of(read_csv(start, "", separators=",;\t|")) is not None
    except YachtError:
        return False
