"""Faults other than kills, with real processes."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from scorekeeper import disk
from tests.running import EXAMPLES, finish, posix_only, with_repeats
from tests.store.conftest import state


@pytest.mark.parametrize("count", with_repeats([16], [8]))
def test_commands_run_at_the_same_moment_all_land(yacht, count):
    names = [f"P{n}" for n in range(count)]
    yacht("new", *names, f"--set=max_players={count}")
    processes = [yacht.start(f"score {name} 44441 4s") for name in names]
    assert [finish(process).code for process in processes] == [0] * count
    assert [player["total"] for player in yacht.json()["players"]] == [16] * count


def test_games_made_at_the_same_moment_get_a_number_each_and_twins_count_once(yacht):
    commands = [("new", f"P{n}") for n in range(4)] + [("import", EXAMPLES / "solo-game.txt")] * 4
    processes = [yacht.start(*command) for command in commands]
    assert [finish(process).code for process in processes] == [0] * 8
    games = yacht.json("games")
    assert [game["game"] for game in games] == [1, 2, 3, 4, 5]
    assert sorted(game["players"][0] for game in games) == ["Ann", "P0", "P1", "P2", "P3"]


def with_room_for(size):
    """Options for a process that cannot write a longer file. Its bytecode would be cut short."""
    import resource

    return {
        "preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
        "env": {"PYTHONDONTWRITEBYTECODE": "1"},
    }


@posix_only
@pytest.mark.parametrize("command", ["score Ann 44441 5k", "new Di", "export -o out.txt --force"])
def test_a_full_disk_leaves_the_last_saved_card_whole(yacht, busy_home, command):
    before = state(yacht)
    result = yacht.process(command, cwd=busy_home, **with_room_for(50))
    assert (result.code, result.out, state(yacht)) == (1, "", before)
    assert "the disk has room" in result.err
    assert not list(busy_home.rglob("*.tmp"))


@posix_only
def test_an_import_that_fills_the_disk_says_where_it_stopped(yacht, tmp_path):
    (tmp_path / "small.txt").write_text("players: Ann")
    files = [tmp_path / "small.txt", EXAMPLES / "called-game.txt"]
    result = yacht.process("import", *files, **with_room_for(2000))
    assert (result.code, list(yacht.saves())) == (1, ["1.json"])
    assert f"stopped at {files[1]}" in result.err
    assert "Saved before that, and kept: game 1." in result.err


def obey_permissions():
    """Root ignores file modes, unless the child gives up Linux's CAP_DAC_OVERRIDE."""
    if os.geteuid() == 0:
        import ctypes

        pr_capbset_drop, cap_dac_override = 24, 1
        assert ctypes.CDLL(None).prctl(pr_capbset_drop, cap_dac_override, 0, 0, 0) == 0


@posix_only
@pytest.mark.parametrize("command", ["score Ann 44441 5k", "new Di", "delete 1 --yes"])
def test_an_unwritable_folder_leaves_the_last_saved_card_whole(yacht, busy_home, command):
    before = state(yacht)
    (busy_home / "games").chmod(0o555)
    try:
        result = yacht.process(command, preexec_fn=obey_permissions)
    except subprocess.SubprocessError:
        pytest.skip("running as root, with no way to make a folder unwritable")
    finally:
        (busy_home / "games").chmod(0o755)
    assert (result.code, result.out, state(yacht)) == (1, "", before)
    assert "folder is writable" in result.err


@pytest.mark.parametrize("command", ["score Ann 44441 4s", "card", "export", "standings --json"])
def test_a_closed_pipe_is_no_failure_and_loses_nothing(yacht, command):
    yacht("new Ann")
    reader, writer = os.pipe()
    os.close(reader)
    assert yacht.process(command, stdout=writer) == (0, "", "")
    os.close(writer)
    assert yacht.player("Ann")["total"] == (16 if command.startswith("score") else 0)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="this system has no /dev/full")
def test_output_that_cannot_be_written_fails_an_export_but_not_a_saved_entry(yacht):
    yacht("new Ann")
    with Path("/dev/full").open("wb") as full:
        assert yacht.process("export", stdout=full).code == 1
        entry = yacht.process("score 44441 4s", stdout=full)
    assert (entry.code, yacht.player("Ann")["total"]) == (0, 16)
    assert "That is saved" in entry.err


def test_a_hung_lock_is_given_up_on_and_a_dead_ones_is_free(yacht, monkeypatch):
    yacht("new Ann")
    hold = (
        "import pathlib, sys, time; from scorekeeper.store.folder import Folder\n"
        "with Folder(pathlib.Path(sys.argv[1])).holding(1): print(flush=True); time.sleep(600)"
    )
    with subprocess.Popen(
        [sys.executable, "-c", hold, yacht.home], stdout=subprocess.PIPE
    ) as holder:
        try:
            holder.stdout.readline()
            monkeypatch.setattr(disk, "LOCK_WAIT_SECONDS", 0.2)
            assert "close that command" in yacht.refuses("score 44441 4s")
            yacht("card")
        finally:
            holder.kill()
    yacht("score 44441 4s")


@posix_only
@pytest.mark.parametrize("command", ["replay -", "import -", "play Ann"])
def test_an_endless_stream_is_refused(yacht, command):
    with Path("/dev/zero").open("rb") as endless:
        result = yacht.process(command, stdin=endless)
    assert result.code == 1
    assert "1 MB" in result.err


@pytest.fixture(params=[0o002, 0o022, 0o077])
def umask(request):
    usual = os.umask(request.param)
    yield request.param
    os.umask(usual)


@posix_only
def test_everything_in_a_home_follows_the_umask(yacht, umask):
    for command in ("new Ann", "score 44441 4s", "timer 0.01", "new Anne", "merge Anne Ann"):
        yacht(command)
    made = [path for path in yacht.home.rglob("*") if path.is_file()]
    assert {path.parent.name for path in made} >= {"games", "clocks"}
    assert {path.stat().st_mode & 0o777 for path in made} == {0o666 & ~umask}


@posix_only
def test_a_lock_follows_the_umask(tmp_path, umask):
    """It is looked at while held, since some releases of filelock remove the file afterwards."""
    lock = tmp_path / "1.lock"
    with disk.locked(lock, "game 1"):
        assert lock.stat().st_mode & 0o777 == 0o666 & ~umask
