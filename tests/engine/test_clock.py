"""The clock as a value, told the time."""

import pytest

from scorekeeper.engine.clock import Clock, Reading
from scorekeeper.store.clocks import read_clock, write_clock
from tests.games import enter, table


def after(clock, log, now, *lines):
    for line in lines:
        enter(log, line)
        clock = clock.following(log.game, now, None if line == "undo" else log.steps[-1])
    return clock


def test_a_countdown_runs_pauses_and_rings():
    game = table().game
    clock = Clock().started(game, 100)
    readings = [clock.read(game, now) for now in (0, 110, 145)]
    assert readings == [Reading("running", 45), Reading("running", 35), Reading("rung")]
    paused = clock._replace(countdown=clock.countdown.paused(110))
    assert paused.read(game, 900) == Reading("paused", 35)
    assert paused.countdown.resumed(900).left(905) == 30


def test_a_round_that_ended_in_time_has_no_bell_when_it_is_reopened():
    log = table()
    clock = after(Clock().started(log.game, 0), log, 10, "a 4s 4", "b 4s 4")
    assert after(clock, log, 100, "undo").read(log.game, 100).phase == "off"


def test_a_bell_waits_while_a_turn_of_the_round_before_is_entered_again():
    log = enter(table(), "a 4s 4", "b 4s 4")
    clock = after(Clock(every_round=True).started(log.game, 0), log, 100, "undo a", "a 5s 5")
    assert clock.read(log.game, 100).phase == "rung"


@pytest.mark.parametrize("lines", [["join Cy"], ["a 12345", "undo", "undo"]])
def test_an_old_bell_is_forgotten_once_play_moves_on(lines):
    log = table()
    clock = after(Clock().started(log.game, 0), log, 100, "a 4s 4", "b 4s 4", *lines)
    assert clock.read(log.game, 100).phase == "off"


def test_in_seat_order_a_countdown_stays_with_its_player_whatever_the_seats():
    log = table(rules="classic")
    clock = Clock().started(log.game, 0)
    assert after(clock, log.copy(), 1, "reseat Bob Ann").countdown is None
    assert after(clock, log, 1, "12345", "reseat Bob Ann").read(log.game, 1).phase == "running"


def test_a_clock_is_read_back_as_it_was_written(tmp_path):
    clock = Clock(30, every_round=True).started(table(rules="classic").game, 1e9)
    write_clock(tmp_path / "1.json", clock)
    assert read_clock(tmp_path / "1.json") == clock


@pytest.mark.parametrize(
    ("old", "new"), [("{", ""), ("45.0", "NaN"), ("45.0", "-1"), ("[1, null]", "7"), ("began", "x")]
)
def test_a_damaged_clock_is_off(tmp_path, old, new):
    path = tmp_path / "1.json"
    write_clock(path, Clock(every_round=True).started(table().game, 0))
    path.write_text(path.read_text("utf-8").replace(old, new))
    assert read_clock(path) == Clock()
