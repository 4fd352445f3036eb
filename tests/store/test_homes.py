"""Where the games are kept. The folders of macOS and of the Store's Python are simulated."""

import os
from types import SimpleNamespace

import pytest

from scorekeeper.store import homes
from tests.running import Yacht

STORE = "PythonSoftwareFoundation.Python.3.11_qbz5n2kfra8p0"


@pytest.fixture
def unchosen():
    return Yacht("")


@pytest.fixture
def on(monkeypatch, tmp_path):
    def pretend(system, usual, python="python"):
        monkeypatch.setattr(homes, "sys", SimpleNamespace(platform=system, base_prefix=python))
        monkeypatch.setattr(homes, "_usual_home", lambda: tmp_path / usual / "yacht-scorekeeper")

    return pretend


def test_games_shows_the_folder(yacht):
    assert yacht("games", columns=500).out.endswith(f"Games are kept in {yacht.home}\n")
    yacht("new Ann")
    just_enough = len(str(yacht.home))
    assert yacht("games", columns=just_enough).out.endswith(f"kept in\n{yacht.home}\n")


@pytest.mark.parametrize("step", [1, -1])
def test_on_macos_another_platformdirs_finds_the_same_games(unchosen, on, step):
    before, after = ["user/Library/Application Support", "user"][::step]  # the second is XDG's
    on("darwin", before)
    unchosen("new Ann")
    on("darwin", after)
    unchosen("score 44441 4s")
    assert unchosen.player("Ann")["total"] == 16


def test_the_games_of_a_store_python_are_found_by_any_other(unchosen, on, tmp_path):
    private = tmp_path / f"Local/Packages/{STORE}/LocalCache/Local/yacht-scorekeeper"
    Yacht(private)("new Ann")
    on("win32", "Local")
    listed = unchosen("games", columns=500)
    assert "Ann" in listed.out
    assert str(private) in listed.out
    assert "would delete these games" in listed.err


def test_a_store_python_puts_a_first_game_where_it_outlasts_that_python(unchosen, on, tmp_path):
    on("win32", "Local", python=f"WindowsApps/{STORE}")
    unchosen("new Ann")
    assert (tmp_path / "user/.yacht-scorekeeper/games/1.json").exists()
    on("win32", "Local")
    assert unchosen.json()["waiting"] == ["Ann"]


def test_of_two_folders_the_last_used_is_taken_and_the_other_is_named(unchosen, on, tmp_path):
    older = Yacht(tmp_path / "Local/yacht-scorekeeper")
    older("new Ann")
    os.utime(older.home / "games", (0, 0))
    Yacht(tmp_path / "user/.yacht-scorekeeper")("new Bob")
    on("win32", "Local")
    unchosen("import", unchosen("games").err.split('"')[1])
    assert [game["players"] for game in unchosen.json("games")] == [["Bob"], ["Ann"]]


@pytest.mark.parametrize("command", ["games", "stats", "card", "new Ann", "tally"])
@pytest.mark.parametrize("inside", ["", "deeper"])
def test_a_file_as_the_home_is_named(tmp_path, command, inside):
    (tmp_path / "file").write_text("")
    assert "file is a file, not a folder" in Yacht(tmp_path / "file" / inside).refuses(command)
