import json
import shutil

import pytest
from openpyxl import load_workbook

from tests.games import full_rounds
from tests.naive import BOXES
from tests.running import EXAMPLES, Yacht, without_times


@pytest.fixture(scope="session")
def busy_original(tmp_path_factory):
    """A home in which each of the writing commands is legal, to be copied. Game 2 is current."""
    yacht = Yacht(tmp_path_factory.mktemp("busy"))
    yacht("play Ann Bob", stdin="\n".join(full_rounds("Ann Bob")))
    yacht("play Ann Bob Cy", stdin="\n".join(full_rounds("Ann Bob Cy", BOXES[:11])))
    yacht.enter("12345", "undo")
    yacht("play Cyril", stdin="12345")
    yacht("import", EXAMPLES / "paper-card.csv")
    yacht.enter("resume 2", "merge Cyril Zoë")
    shutil.copy(EXAMPLES / "solo-game.txt", yacht.home / "game.txt")
    shutil.copy(EXAMPLES / "season-list.csv", yacht.home / "season.csv")
    for name in ("out.txt", "out.html", "out.toml"):
        (yacht.home / name).write_text("an earlier export")
    return yacht.home


@pytest.fixture
def busy_home(yacht, busy_original):
    return shutil.copytree(busy_original, yacht.home)


def _contents(path):
    if path.suffix == ".xlsx":  # its bytes hold the time
        return [list(sheet.values) for sheet in load_workbook(path)]
    if path.parent.name == "clocks":  # so do its values
        clock = json.loads(path.read_bytes())
        countdown = clock["countdown"]
        phase = countdown and (countdown["running_since"] is None, countdown["is_cancelled"])
        return list(clock), phase
    if path.name.startswith("scorelines"):  # and the stamps of the games' files
        cached = json.loads(path.read_bytes().partition(b"\n")[2])
        return {number: line for number, (_, line) in cached.items()}
    if path.parent.name == "games":
        return without_times(path.read_bytes())
    return path.read_bytes()


def state(yacht):
    """Every file that holds anything."""
    paths = [path for path in yacht.home.rglob("*") if path.is_file() and path.suffix != ".tmp"]
    return {
        path.relative_to(yacht.home).as_posix(): _contents(path)
        for path in paths
        if path.parent.name not in ("locks", "deleted")
    }
