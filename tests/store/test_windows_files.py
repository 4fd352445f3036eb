"""Wildcards that no shell has expanded, and files that another program has open."""

import os
import shutil
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest

from scorekeeper import disk
from tests.running import EXAMPLES, windows_only


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("[old]/folder.txt").mkdir(parents=True)
    for name, example in [("b.txt", "solo"), ("A.txt", "called"), ("~$b.txt", "classic")]:
        shutil.copy(EXAMPLES / f"{example}-game.txt", Path("[old]", name))


@pytest.mark.parametrize("at_the_prompt", [False, True])
def test_wildcards_name_the_files_in_order(yacht, folder, at_the_prompt):
    yacht("new Cy")
    (yacht.enter if at_the_prompt else yacht)(f"import {Path('[old]', '*.txt')}")
    assert [game["players"] for game in yacht.json("games")[1:]] == [["Ann", "Bob", "Zoë"], ["Ann"]]


def test_a_wildcard_that_matches_nothing_or_too_much_is_refused(yacht, folder):
    assert "No file matches *.csv" in yacht.refuses("import [old]/b.txt *.csv")
    assert "matches 2 files" in yacht.refuses("replay [old]/?.txt")
    assert "Bob wins" in yacht("replay */A*").out


@contextmanager
def held_open(path, monkeypatch):
    """As a spreadsheet holds it. Elsewhere than on Windows, the refusal is simulated."""

    def barred(real):
        def attempt(*paths, **options):
            if path in paths:
                raise PermissionError(13, "Access is denied")
            return real(*paths, **options)

        return attempt

    with monkeypatch.context() as patch, path.open("rb"):
        patch.setattr(disk, "HOLD_WAIT_SECONDS", 0.05)
        if os.name != "nt":
            patch.setattr(Path, "replace", barred(Path.replace))
            patch.setattr(Path, "unlink", barred(Path.unlink))
        yield


@pytest.mark.parametrize(
    ("command", "file"),
    [
        ("export -o night.csv --force", "night.csv"),
        ("rules -o night.toml --force", "night.toml"),
        ("score 44441 4s", "home/games/1.json"),
        ("delete 1 --yes", "home/games/1.json"),
    ],
)
def test_a_file_held_open_is_to_be_closed_in_the_other_program(
    yacht, tmp_path, monkeypatch, command, file
):
    monkeypatch.chdir(tmp_path)
    yacht("new Ann")
    yacht("export -o night.csv")
    yacht("rules -o night.toml")
    with held_open(tmp_path / file, monkeypatch):
        assert "close it in the other program" in yacht.refuses(command)
    assert not list(tmp_path.rglob("*.tmp"))
    yacht(command)


@windows_only
def test_so_is_one_that_cannot_even_be_read(yacht, tmp_path):
    import _winapi

    file = shutil.copy(EXAMPLES / "paper-card.csv", tmp_path)
    handle = _winapi.CreateFile(file, _winapi.GENERIC_READ, 0, 0, _winapi.OPEN_EXISTING, 0, 0)
    try:
        assert "close it in the other program" in yacht.refuses("import", file)
    finally:
        _winapi.CloseHandle(handle)


@windows_only
def test_a_reader_that_soon_lets_go_is_waited_for(yacht, monkeypatch):
    yacht("new Ann")
    monkeypatch.setattr(disk, "HOLD_WAIT_SECONDS", 60)
    threading.Timer(0.3, (yacht.home / "games/1.json").open("rb").close).start()
    yacht("score 44441 4s")


@pytest.mark.parametrize("is_supported", [True, False])
def test_where_there_is_a_full_sync_it_is_used_for_the_file_and_its_folder(
    yacht, monkeypatch, is_supported
):
    fcntl = pytest.importorskip("fcntl", reason="macOS is simulated on a POSIX system")
    yacht("new Ann")
    syncs = []

    def full_sync(descriptor, order):
        if not is_supported:
            raise OSError("not on this file system")
        syncs.append(order)

    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", full_sync)
    monkeypatch.setattr(os, "fsync", lambda descriptor: syncs.append("fsync"))
    yacht("score 44441 4s")
    assert syncs == [51 if is_supported else "fsync"] * 2
