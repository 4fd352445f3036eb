"""A clock that runs out by itself ends only its own turn, and discards nothing."""

import subprocess

import pytest

from scorekeeper.actions import entering
from scorekeeper.actions.session import Session
from scorekeeper.engine.time_limit import PeriodOverError, period_to_time
from tests.games import full_rounds
from tests.naive import BOXES
from tests.running import finish


@pytest.fixture
def before_undo(yacht):
    yacht("play Ann Bob", stdin="\n".join(full_rounds("Ann Bob", BOXES[:10])))
    standings = yacht.json()
    yacht("undo 20")
    return standings


def test_the_timer_command_does_not_call_time_over_undone_entries(yacht, before_undo):
    assert "redo 20" in yacht.refuses("timer 0.01")
    yacht("redo 20")
    assert yacht.json() == before_undo


def test_nor_does_a_piped_timer(yacht, before_undo):
    assert "was not called" in yacht("play", stdin="timer 0.01\nredo 20").words
    assert yacht.json() == before_undo


def test_a_piped_clock_for_every_round_waits_until_nothing_is_left_to_redo(yacht, before_undo):
    script = yacht.start("play --timer --seconds 0.01", stdin=subprocess.PIPE)
    script.stdin.write(b"timer\n")
    script.stdin.flush()
    while b"was not called" not in (line := script.stdout.readline()):
        assert line
    script.stdin.write(b"redo 20\n")
    script.stdin.flush()
    while b"Time is up!" not in (line := script.stdout.readline()):
        assert line
    finish(script)
    assert yacht.json() == before_undo  # with time called on a round that has no dice yet


def test_an_undo_while_the_timer_runs_is_kept(yacht):
    yacht("play Ann Bob", stdin="44426\n44425")
    session = Session(str(yacht.home), None, listener=None)
    seen = session.load().log
    yacht("undo")
    with pytest.raises(entering.RedoAtStakeError):
        entering.call_time(session, period_to_time(seen.game), seen)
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
    session = Session(str(yacht.home), None, listener=None)
    seen = session.load().log
    yacht.enter(*meanwhile)
    before = yacht.saves()
    with pytest.raises(PeriodOverError):
        entering.call_time(session, period_to_time(seen.game), seen)
    assert yacht.saves() == before
