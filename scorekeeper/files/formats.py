"""The formats that a game can be exported in."""

from enum import StrEnum
from pathlib import Path

from scorekeeper.errors import MalformedError
from scorekeeper.phrases import listed, quoted


class Format(StrEnum):
    TRANSCRIPT = "transcript"
    CSV = "csv"
    XLSX = "xlsx"
    JSON = "json"
    HTML = "html"


FOR_SEVERAL_GAMES = (Format.CSV, Format.XLSX, Format.JSON)
PAGE_ENDINGS = (".html", ".htm")
_ENDINGS = {
    ".txt": Format.TRANSCRIPT,
    ".yacht": Format.TRANSCRIPT,
    ".csv": Format.CSV,
    ".xlsx": Format.XLSX,
    ".json": Format.JSON,
    **dict.fromkeys(PAGE_ENDINGS, Format.HTML),
}


def format_for(path: Path, otherwise: Format) -> Format:
    if path.suffix and path.suffix.lower() not in _ENDINGS:
        raise MalformedError(
            f"No format ends in {quoted(path.suffix)}; end the name in {listed(_ENDINGS, 'or')}, "
            "or give --format."
        )
    return _ENDINGS.get(path.suffix.lower(), otherwise)
