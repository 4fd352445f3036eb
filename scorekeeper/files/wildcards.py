"""Names such as *.txt, which no shell has expanded on Windows, or at the prompt."""

import glob
import os
from collections.abc import Sequence

from scorekeeper.errors import StorageError
from scorekeeper.files.destinations import expanded
from scorekeeper.phrases import visible

_EXCEL_LOCK = "~$"  # Excel keeps such a file beside each workbook that it has open


def matching_files(names: Sequence[str]) -> list[str]:
    return [file for name in names for file in _matches(name)]


def _matches(name: str) -> list[str]:
    """Only * and ? are special, and not even those in the name of a file that exists."""
    if set(name).isdisjoint("*?") or "\0" in name or os.path.lexists(expanded(name)):
        return [name]
    found = glob.glob(str(expanded(name)).replace("[", "[[]"))  # noqa: PTH207 (it may be absolute)
    files = [
        file
        for file in found
        if not expanded(file).is_dir() and not expanded(file).name.startswith(_EXCEL_LOCK)
    ]
    if not files:
        raise StorageError(f"No file matches {visible(name)}; check the folder and the ending.")
    return sorted(files, key=str.casefold)
