"""Faults, with real processes."""

import itertools
import math
import os
import random
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from scorekeeper.store import files
from tests.games import full_rounds
from tests.naive import BOXES
from tests.running import EXAMPLES, Yacht, finish

resource = pytest.importorskip("resource", reason="these faults are caused with POSIX calls")

WRITING_COMMANDS = [
    *("score Ann 44441 4s", "call Ann 6s", "throw Ann 12345", "timeup", "timer 0.01 --game 3"),
    *("undo", "redo", "fix Ann 1s --dice 11111", "join Di", "leave Cy", "rename Cy Di"),
    *("tiebreak Ann 5 --game 1", "new Di", "rematch", "resume 1", "delete 1 --yes"),
    *("import game.txt", "export -o out.txt --force", "play Di"),
    *("scratch Ann yacht", "reseat Cy Bob Ann", "edit --event Cabin", "merge Cyril Cy"),
]


@pytest.fixture
def busy_home(yacht):
    """A home in which each of the writing commands is legal."""
    yacht("play Ann Bob", stdin="\n".join(full_rounds("Ann Bob")))
    yacht(
        "play Ann Bob Cy",
        stdin="\n".join([*full_rounds("Ann Bob Cy", BOXES[:1]), "12345", "undo"]),
    )
    yacht("play Cyril", stdin="12345\nresume 2")  # a clock calls time only with nothing to redo
    shutil.copy(EXAMPLES / "solo-game.txt", yacht.home / "game.txt")
    (yacht.home / "out.txt").write_text("an earlier export")
    return yacht.home


def copy_of(home, name):
    return Yacht(shutil.copytree(home, home.with_name(name)))


def state(yacht):
    listed = yacht("games")
    assert listed.err == ""
    current, export = ((yacht.home / name).read_bytes() for name in ("current", "out.txt"))
    return yacht.saves(), current, export, yacht("merge").out


def outcomes(home, command):
    """The states before and after the command, and how long it takes."""
    twin = copy_of(home, "undisturbed")
    before, started = state(twin), time.monotonic()
    assert twin.process(command, cwd=twin.home).code == 0
    seconds, after = time.monotonic() - started, state(twin)
    shutil.rmtree(twin.home)
    assert before != after
    return before, after, seconds


def check_survivor(victim, before, after, confirmed):
    """Each file is as it was or as it should be, and the table can go on."""
    found = state(victim)
    assert all(part in pair for part, *pair in zip(found, before, after, strict=True))
    assert found == after or not confirmed
    victim("rename Bob Rob --game 2")
    shutil.rmtree(victim.home)


@pytest.mark.parametrize("command", WRITING_COMMANDS)
def test_a_kill_at_a_random_moment_loses_nothing_confirmed(busy_home, command, pytestconfig):
    before, after, seconds = outcomes(busy_home, command)
    rng = random.Random(command)
    kills_left = math.ceil(pytestconfig.getoption("--kills") / len(WRITING_COMMANDS))
    while kills_left:
        victim = copy_of(busy_home, "victim")
        process = victim.start(command, cwd=victim.home)
        time.sleep(seconds * rng.uniform(0.7, 1.0))  # before this, Python is only importing
        process.kill()
        ended = finish(process)
        check_survivor(victim, before, after, confirmed=ended.out)
        if ended.code == -signal.SIGKILL:
            kills_left -= 1
        else:  # it had already finished, so that was no kill
            seconds *= 0.9


@pytest.mark.parametrize("command", ["score Ann 44441 4s", "import game.txt"])
def test_a_kill_at_every_step_of_a_save_leaves_the_old_game_or_the_new(busy_home, command):
    before, after, _ = outcomes(busy_home, command)
    survivors = []
    for step in itertools.count(1):
        victim = copy_of(busy_home, "victim")
        crashing = [sys.executable, Path(__file__).with_name("crashing.py"), str(step)]
        arguments = [*crashing, *command.split(), "--home", victim.home]
        ended = subprocess.run(arguments, cwd=victim.home, capture_output=True)
        survivors.append(state(victim))
        check_survivor(victim, before, after, confirmed=ended.stdout)
        if ended.returncode != -signal.SIGKILL:
            break
    assert (ended.returncode, survivors[0], survivors[-2]) == (0, before, after)


@pytest.mark.parametrize("count", [8, 16])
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


@pytest.mark.parametrize("command", ["score Ann 44441 4s", "new Di", "export -o out.txt --force"])
def test_a_full_disk_leaves_the_last_saved_card_whole(yacht, busy_home, command):
    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50))

    before = state(yacht)
    result = yacht.process(command, preexec_fn=fill_disk, cwd=busy_home)
    assert (result.code, result.out, state(yacht)) == (1, "", before)
    assert "the disk has room" in result.err
    assert not list(busy_home.rglob("*.tmp"))


def test_an_import_that_fills_the_disk_says_where_it_stopped(yacht, tmp_path):
    def leave_little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    (tmp_path / "small.txt").write_text("players: Ann")
    files = [tmp_path / "small.txt", EXAMPLES / "called-game.txt"]
    result = yacht.process("import", *files, preexec_fn=leave_little_room)
    assert (result.code, list(yacht.saves())) == (1, ["1.json"])
    assert f"stopped at {files[1]}" in result.err
    assert "is saved as game 1" in result.words


def obey_permissions():
    """Root ignores file modes, unless the child gives up Linux's CAP_DAC_OVERRIDE."""
    if os.geteuid() == 0:
        import ctypes

        pr_capbset_drop, cap_dac_override = 24, 1
        assert ctypes.CDLL(None).prctl(pr_capbset_drop, cap_dac_override, 0, 0, 0) == 0


@pytest.mark.parametrize("command", ["score Ann 44441 4s", "new Di", "delete 1 --yes"])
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
        "with Folder(pathlib.Path(sys.argv[1])).editing(1): print(flush=True); time.sleep(600)"
    )
    with subprocess.Popen(
        [sys.executable, "-c", hold, yacht.home], stdout=subprocess.PIPE
    ) as holder:
        try:
            holder.stdout.readline()
            monkeypatch.setattr(files, "LOCK_WAIT_SECONDS", 0.2)
            assert "close that command" in yacht.refuses("score 44441 4s")
            yacht("card")
        finally:
            holder.kill()
    yacht("score 44441 4s")


@pytest.mark.parametrize("command", ["replay -", "import -", "play Ann"])
def test_an_endless_stream_is_refused(yacht, command):
    with Path("/dev/zero").open("rb") as endless:
        result = yacht.process(command, stdin=endless)
    assert result.code == 1
    assert "1 MB" in result.err
