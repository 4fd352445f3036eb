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


_ROUND_2_BEGUN = ["a 4s 4", "b 4s 4", "c 4s 4", "b 12345"]
_FOR_ONE_PLAYER = [
    *(["undo a"], ["undo a", "a 5s 5"], ["undo a", "a 55123", "a 5s"], ["undo b"], ["undo"]),
    *(["fix a 4s to 2s"], ["join Di"], ["join Di", "d 12345", "d ss", "d 66123"], ["leave c"]),
    *(["leave c", "join Cy"], ["rename Bob Rob"], ["reseat c b a"]),
]


@pytest.mark.parametrize("lines", _FOR_ONE_PLAYER, ids=", ".join)
@pytest.mark.parametrize(("now", "reading"), [(10, Reading("running", 35)), (50, Reading("rung"))])
def test_nothing_done_for_one_player_changes_the_clock_or_lifts_the_bell(lines, now, reading):
    log = table("Ann Bob Cy")
    clock = after(Clock(every_round=True), log, 0, *_ROUND_2_BEGUN)
    clock = after(clock, log, now, *lines)
    assert clock.read(log.game, now) == reading
    assert log.game.seat_with("bob") in clock.late_seats(log.game, 50)


@pytest.mark.parametrize(
    "lines", [["undo a"], ["undo a", "a 55123", "a 5s"], ["join Di", "d 1s 1"]]
)
def test_in_seat_order_too_a_step_back_for_another_leaves_the_clock_running(lines):
    log = enter(table(rules="classic"), "a 4s 4", "b 4s 4", "a 2s 4")
    clock = after(Clock(every_round=True).started(log.game, 0), log, 10, *lines)
    assert clock.read(log.game, 10) == Reading("running", 35)


def test_a_latecomer_is_not_under_a_bell_that_rang_before_they_came():
    log = table("Ann Bob Cy")
    clock = after(Clock(every_round=True), log, 0, *_ROUND_2_BEGUN)
    clock = after(clock, log, 50, "join Di", "d 1s 1")
    assert log.game.names_of(clock.late_seats(log.game, 50)) == ["Ann", "Bob", "Cy"]


def test_a_clock_is_read_back_as_it_was_written(tmp_path):
    clock = Clock(30, every_round=True).started(table(rules="classic").game, 1e9)
    write_clock(tmp_path / "1.json", clock)
    assert read_clock(tmp_path / "1.json") == clock


@pytest.mark.parametrize(
    ("old", "new", "is_on"),
    [
        *[("{", "", False), ("45.0", "NaN", False), ("45.0", "-1", False)],
        *[('["ann", "bob"]', "7", True), ("began", "x", True)],
    ],
)
def test_whatever_is_damaged_in_a_clock_is_off(tmp_path, old, new, is_on):
    path = tmp_path / "1.json"
    write_clock(path, Clock(every_round=True).started(table().game, 0))
    path.write_text(path.read_text("utf-8").replace(old, new))
    assert read_clock(path) == Clock(every_round=is_on)
