"""No countdown records anything, and calling time ends only the turn that was on screen."""

import subprocess

import pytest

from scorekeeper.engine.time_limit import PeriodOverError, period_to_time
from scorekeeper.store.folder import Folder
from scorekeeper.table.table import Table
from tests.running import finish


def ring_in_a_shell(yacht):
    return yacht("timer 0.01")


def ring_in_a_pipe(yacht):
    return yacht("play", stdin="timer 0.05")


every_way = pytest.mark.parametrize("ring", [ring_in_a_shell, ring_in_a_pipe])


@every_way
def test_the_bell_says_what_timeup_would_place_and_records_nothing(yacht, ring):
    yacht("play Ann Bob", stdin="Ann 12346\nBob 44123")
    before = yacht.saves()
    assert "would call time: Ann 16 in Choice and Bob 14 in Choice" in ring(yacht).words
    assert yacht.saves() == before
    yacht("throw Ann 66661")
    yacht("score Bob 44412 4s")
    yacht("timeup")
    assert [yacht.player(name)["total"] for name in ("Ann", "Bob")] == [25, 12]


@every_way
def test_the_bell_keeps_undone_entries_and_says_that_timeup_would_not(yacht, ring):
    yacht("play Ann Bob", stdin="44426\n44425\nundo 2")
    assert "would discard 2 undone steps" in ring(yacht).words
    yacht("redo 2")


def test_a_scripts_next_line_waits_for_the_bell_and_means_what_it_says(yacht):
    printed = yacht("play Ann", stdin="timer 0.05\n66666").words
    assert printed.index("Time is up") < printed.index("Ann throws")
    assert yacht.player("Ann")["boxes"] == {}


def test_a_scripts_clock_for_every_round_is_the_games_own_and_only_rings(yacht):
    script = yacht.start("play Ann --timer --seconds 0.1", stdin=subprocess.PIPE)
    script.stdin.write(b"66666\n")
    script.stdin.flush()
    while b"Time is up" not in (line := script.stdout.readline()):
        assert line
    finish(script)
    assert (yacht.player("Ann")["boxes"], (yacht.home / "clocks/1.json").exists()) == ({}, True)


def test_the_timer_is_refused_once_time_has_been_called(yacht):
    yacht("play Ann", stdin="timeup")
    assert "already up" in yacht.refuses("timer 0.01")


def test_an_undo_that_the_caller_has_not_seen_is_kept(yacht):
    yacht("play Ann Bob", stdin="44426\n44425")
    table = Table(Folder(yacht.home), 1)
    seen = table.load().log
    yacht("undo")
    reason = table.call_time(period_to_time(seen.game), seen).reason
    assert (reason.code, reason.values) == ("time_would_discard", {"steps": 1})
    yacht("redo")


@pytest.mark.parametrize(
    ("rules", "meanwhile"),
    [
        ("classic", ["44441 4s", "12345"]),
        ("classic", ["reseat Bob Ann", "12345"]),
        ("classic", ["leave Ann", "12345"]),
        ("calls", ["44441 4s", "12345 ss", "join Cy", "12345"]),
    ],
)
def test_what_happened_unseen_is_checked_under_the_lock(yacht, rules, meanwhile):
    yacht(f"new Ann Bob --rules {rules}")
    table = Table(Folder(yacht.home), 1)
    seen = table.load().log
    yacht.enter(*meanwhile)
    before = yacht.saves()
    assert table.call_time(period_to_time(seen.game), seen).kind is PeriodOverError
    assert yacht.saves() == before
