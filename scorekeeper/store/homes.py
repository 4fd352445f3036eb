"""Which folder the games are in. A new Python, or a new platformdirs, must never hide them."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path, user_documents_path

from scorekeeper.errors import StorageError
from scorekeeper.phrases import visible

_NAME = "yacht-scorekeeper"
_STORE_PYTHON = "PythonSoftwareFoundation.Python."


def chosen_home(text: str) -> Path:
    try:
        return _checked(Path(text).expanduser())
    except RuntimeError:
        raise StorageError(f"Cannot find {visible(text)}; give --home in full.") from None


def default_home() -> Path:
    """The home that was used last or, for a first game, the system's place for data."""
    if used := homes_with_games():
        return used[0]
    return _checked(safe_home() if is_in_store_python(Path(sys.base_prefix)) else _usual_home())


def is_hidden(path: Path) -> bool:
    return any(part.startswith(".") and part != ".." for part in path.parts)


def default_sheets(home: Path) -> Path:
    """Where the default home's printed pages go. Ubuntu's browser cannot read hidden folders."""
    if sys.platform != "linux" or not is_hidden(home):
        return home / "sheets"
    return user_documents_path() / "yacht-sheets"


def safe_home() -> Path:
    """The home to use with the Store's Python, which would delete the usual one with itself."""
    return Path.home() / f".{_NAME}"


def is_in_store_python(path: Path) -> bool:
    return any(part.startswith(_STORE_PYTHON) for part in path.parts)


def homes_with_games() -> list[Path]:
    """Every default home that holds games, the one used last first."""
    last_used: dict[Path, float] = {}
    for home in _possible_homes():
        with suppress(OSError), os.scandir(home / "games") as games:
            if any(game.name.endswith(".json") for game in games):
                last_used[Path(os.path.realpath(home))] = (home / "games").stat().st_mtime
    return sorted(last_used, key=lambda home: -last_used[home])


def _usual_home() -> Path:
    return user_data_path(_NAME, appauthor=False)


def _possible_homes() -> list[Path]:
    homes, system = [_usual_home()], sys.platform
    if system == "darwin":  # only newer releases of platformdirs follow XDG_DATA_HOME there
        homes.append(Path.home() / "Library" / "Application Support" / _NAME)
        if data := os.environ.get("XDG_DATA_HOME", "").strip():
            homes.append(Path(data, _NAME))
    if system == "win32":  # each version of the Store's Python has a private folder
        packages = _usual_home().with_name("Packages")
        homes += [safe_home(), *packages.glob(f"{_STORE_PYTHON}*/LocalCache/Local/{_NAME}")]
    return homes


def _checked(home: Path) -> Path:
    """The home, unless a file is in its way. Windows would call that merely missing."""
    for path in (home, *home.parents):
        if os.path.isdir(path):  # noqa: PTH112 (pathlib raises for a name that is too long)
            break
        if os.path.exists(path):  # noqa: PTH110
            raise StorageError(
                f"{visible(str(path))} is a file, not a folder, so no games can be kept there; "
                "choose another --home."
            )
    return home
