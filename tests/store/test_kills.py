"""Every command that writes is killed, and each file is then as it was or as it should be."""

import itertools
import os
import random
import shlex
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from unittest import mock

import pytest

from scorekeeper.cli.registry import COMMANDS
from scorekeeper.store import database
from scorekeeper.store.catalogue import read_catalogue
from scorekeeper.store.folder import Folder
from scorekeeper.table.clock import GameClock
from tests.running import EXAMPLES, SHELL_COMMANDS, Yacht, finish, flags_of, with_repeats
from tests.store.conftest import state
from tests.store.moments import copies_at_each_change

WRITING_COMMANDS = [
    *("score Ann 44441 5k", "undo", "timer 0.01 --game 3", "new Di", "delete 1 --yes"),
    *("edit 1-3 --event Cabin", "merge Cy Zoë", "import season.csv --rules yahtzee"),
    *("export -o out.txt --force", "hint --game 5", "review --all"),
    # The lines after a colon are piped in.
    "play: 44441 5k; 55555 5k",
]
# These replace a file as one above does, so only a long trial kills a process for them.
OTHER_WRITES = [
    *("join Di", "rename Cy Di", "resume 1", "pause --game 6", "cancel --game 6"),
    *("edit --rules classic", "edit --set upper_bonus=35", "timer on"),
    *("import game.txt", "import mended.csv --twins replace"),
    *("result Ann 212 Bob 187", "records -o out.html --force"),
    *("play Di", "rematch", "merge --undo Cyril"),
    *("export --all -o out.xlsx", "tally --all -o out.html --force", "print"),
    *("print tally --game 4", "print -o out.html --force", "export --open", "tally --all --open"),
    *("rules -o out.toml --force", "standings -o out.txt --force"),
    *("review --game 5", "chances --game 6", "card --chances --game 6"),  # these write the cache
]
# These go through the same save as score and undo, so only a long trial kills them.
OTHER_ENTRIES = [
    *("scratch Ann yacht", "throw Ann 12345", "call Bob 6s --game 5", "keep 12 --game 3"),
    *("tiebreak Ann 5 --game 1", "timeup", "undo Ann", "redo", "fix Ann 1s --dice 11111"),
    "end",
    *("leave Cy", "reseat Cy Bob Ann", "timeup except Ann", "timeup Ann 12345"),
]
MOMENT_BY_MOMENT = [
    *OTHER_WRITES,
    *("keep 12 --game 3", "timeup except Ann", "timer 0.01 --game 3", "review --all"),
]
KILLED = 1 if os.name == "nt" else -9


@pytest.fixture
def home(yacht, busy_home):
    yacht("new Bob --set upper_bonus=5 --set boxes=1s,2s,3s,4s,5s,6s")
    yacht("play Ann Bob", stdin="resume 2")
    GameClock(Folder(busy_home), 6).obey("3600")
    card = (EXAMPLES / "paper-card.csv").read_text("utf-8")
    mended = card.replace("1s,2,", "1s,3,").replace("Total,153", "Total,154")
    (busy_home / "mended.csv").write_text(mended, "utf-8")
    shutil.rmtree(busy_home / "cache", ignore_errors=True)
    return busy_home


def copy_of(home, name):
    return Yacht(shutil.copytree(home, home.with_name(name)))


def start(yacht, command):
    arguments, _, lines = command.partition(": ")
    script = yacht.home.with_name("script.txt")
    script.write_text("".join(f"{line}\n" for line in lines.split("; ")))
    with script.open("rb") as stdin:
        return yacht.start(arguments, cwd=yacht.home, stdin=stdin)


def outcomes(home, command):
    """The states before and after the command, and how long it takes."""
    twin = copy_of(home, "undisturbed")
    before, started = state(twin), time.monotonic()
    ended = finish(start(twin, command))
    assert ended.code == 0, ended.err
    seconds, after = time.monotonic() - started, state(twin)
    assert before != after
    return before, after, seconds


def check_survivor(victim, before, after, is_confirmed):
    found = state(victim)
    assert found == after or not is_confirmed
    new_game = f"games/{int(found['current'])}.json"
    if new_game in found and new_game not in before:  # of several, any may have been the last
        found["current"] = after["current"]
    if "cache/catalogue" in found:  # an import writes it twice
        assert read_catalogue(Folder(victim.home)).numbers
        found["cache/catalogue"] = after["cache/catalogue"]
    for name in {*found, *before, *after}:
        assert found.get(name) in (before.get(name), after.get(name)), name
    assert victim("games").err == ""
    victim("rename Bob Rob --game 2")


@pytest.mark.parametrize("command", with_repeats(WRITING_COMMANDS, OTHER_WRITES + OTHER_ENTRIES))
def test_a_kill_at_a_random_moment_loses_nothing_confirmed(home, command, pytestconfig):
    before, after, seconds = outcomes(home, command)
    rng, kills_left = random.Random(command), pytestconfig.getoption("--kills")
    for attempt in itertools.count():
        victim = copy_of(home, f"victim-{attempt}")
        started, process = time.monotonic(), start(victim, command)
        with suppress(subprocess.TimeoutExpired):
            process.wait(seconds * rng.uniform(0.7, 1.0))  # before this, Python is only importing
        process.kill()
        ended, lived = finish(process), time.monotonic() - started
        is_confirmed = ended.out and not command.startswith("card")  # the card comes first
        check_survivor(victim, before, after, is_confirmed)
        if ended.code == KILLED:
            kills_left -= 1
        else:  # it had already finished, so that was no kill
            seconds = 0.9 * min(seconds, lived)
        if not kills_left:
            break


@pytest.mark.parametrize(
    "command", with_repeats(MOMENT_BY_MOMENT, WRITING_COMMANDS + OTHER_ENTRIES)
)
def test_what_a_kill_would_leave_at_each_change_of_a_file_is_whole(
    yacht, home, command, monkeypatch
):
    monkeypatch.chdir(home)
    arguments, _, lines = command.partition(": ")
    before = state(yacht)
    with copies_at_each_change(home) as copies:
        yacht(arguments, stdin=f"{lines}\n".replace("; ", "\n"))
    after, survivors = state(yacht), [Yacht(copy) for copy in copies]
    assert before == state(survivors[0]) != state(survivors[-1]) == after
    for survivor in survivors[1:]:
        check_survivor(survivor, before, after, is_confirmed=False)


@pytest.mark.parametrize("which_steps", with_repeats(["distinct"], ["all"]))
@pytest.mark.parametrize("command", with_repeats(["score Ann 44441 5k"], ["import game.txt"]))
def test_a_kill_at_every_step_of_a_save_leaves_the_old_game_or_the_new(home, command, which_steps):
    before, after, _ = outcomes(home, command)
    survivors = []
    for step in itertools.count(1):
        victim = copy_of(home, "victim")
        crashing = [sys.executable, Path(__file__).with_name("crashing.py"), str(step)]
        arguments = [*crashing, which_steps, *command.split(), "--home", victim.home]
        ended = subprocess.run(arguments, cwd=victim.home, capture_output=True)
        survivors.append(state(victim))
        check_survivor(victim, before, after, is_confirmed=ended.stdout)
        shutil.rmtree(victim.home)
        if ended.returncode not in (9, -9):
            break
    assert (ended.returncode, survivors[0], survivors[-2]) == (0, before, after)


@pytest.mark.parametrize("command", OTHER_ENTRIES)
def test_every_other_entry_makes_the_one_save_that_score_does(yacht, home, command):
    before = state(yacht)
    with mock.patch.object(database, "write_atomically", wraps=database.write_atomically) as save:
        yacht(command)
    changed = [home / name for name, found in state(yacht).items() if found != before.get(name)]
    save.assert_called_once()
    assert changed == [save.call_args.args[0]]


def test_every_other_command_writes_nothing_and_has_no_flag_for_a_file(yacht, home, monkeypatch):
    monkeypatch.chdir(home)
    before = state(yacht)
    killed = {command.split()[0] for command in (*WRITING_COMMANDS, *OTHER_WRITES, *OTHER_ENTRIES)}
    for word in set(SHELL_COMMANDS) - killed:
        assert "--output" not in flags_of(word)
        yacht(*shlex.split(COMMANDS[word].examples[0]))
        assert state(yacht) == before, word
