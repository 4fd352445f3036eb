"""Ending a game early, and what may be entered afterwards."""

from contextlib import suppress

import pytest
from hypothesis import given

from scorekeeper.engine import events
from scorekeeper.engine.clock import Clock
from scorekeeper.engine.other_rules import under_rules
from scorekeeper.engine.standings import status
from scorekeeper.engine.summary import summarise
from scorekeeper.errors import IllegalError
from tests.games import (
    card,
    enter,
    fresh_logs,
    full_rounds,
    places,
    random_entry,
    refusal,
    seeds,
    table,
)
from tests.naive import UPPER

ROUND = ["Ann 44412 fours", "Bob 66612 sixes"]
ENDED = " / ".join([*ROUND, "end"])


def test_the_totals_stand_with_a_bonus_that_is_won_and_undo_goes_on():
    log = table(rules="yacht-dice")
    for face, box in zip("456", UPPER[3:], strict=True):
        enter(log, f"Ann {face * 5} {box}", f"Bob {face * 4}1 {box}")
    found = summarise(enter(log, "end").game)
    assert (found["status"], found["ended_after"], found["round"]) == ("finished", 3, 3)
    assert [card(log, name)["total"] for name in ("Ann", "Bob")] == [75 + 35, 60]
    assert summarise(enter(log, "undo").game)["round"] == 4


@pytest.mark.parametrize(
    ("lines", "behind", "steps"),
    [
        ("Ann 12345 choice", ["Bob"], 1),
        ("Bob call yacht / Bob 12345", ["Ann", "Bob"], 2),
        ("timeup", ["Ann", "Bob"], 1),
    ],
)
def test_in_mid_round_it_names_who_has_still_to_play_and_the_way_back(lines, behind, steps):
    values = refusal(" / ".join([*ROUND, lines, "end"])).reason.values
    assert (values["reason"].values, values["steps"]) == ({"round": 2, "players": behind}, steps)
    log = enter(table(), *ROUND, *lines.split(" / "), f"undo {steps}", "end")
    assert places(log) == {"Bob": 1, "Ann": 2}


@pytest.mark.parametrize(
    ("lines", "code"),
    [
        ("end", "nothing_to_end"),
        ("Ann 44412 fours / end", "end_in_mid_round"),
        (" / ".join([*ROUND, "join Cy", "end"]), "end_in_mid_round"),
        (" / ".join([*full_rounds("Ann Bob"), "end"]), "only_tie_break_left"),
        (f"{ENDED} / end", "game_ended"),
        (f"{ENDED} / Ann 12345 choice", "game_ended"),
        (f"{ENDED} / undo Ann / Bob 12345 choice", "round_already_scored"),
    ],
)
def test_refusals(lines, code):
    assert refusal(lines).reason.code == code


def test_a_tie_is_broken_as_usual_and_nobody_comes_back_with_a_turn_more():
    lines = [*full_rounds("Ann Bob Cy", ["choice"]), "Cy 66666 yacht", "leave Cy", "end"]
    assert refusal(" / ".join([*lines, "join Cy"]), "Ann Bob Cy").reason.code == "beyond_the_end"
    log = enter(table("Ann Bob Cy"), *lines, "tiebreak Ann 2 Bob 5")
    assert places(log) == {"Bob": 1, "Ann": 2, "Cy": None}
    assert not any(player.tie_break_dice for player in enter(log, "undo end").game.players)


def test_a_turn_that_is_taken_back_and_entered_again_ends_the_game_again():
    log = enter(table(), *ROUND, "end", "undo Ann")
    assert status(log.game) == "playing"
    assert summarise(enter(log, "Ann 66666 yacht").game)["winners"] == ["Ann"]


def test_it_stops_a_clock_that_runs_for_the_next_round():
    log = enter(table(), *ROUND)
    clock = Clock(every_round=True).started(log.game, now=0)
    assert clock.read(enter(log, "end").game, now=99).phase == "off"


def test_it_outlasts_other_rules_that_need_the_cards_entered_afresh():
    log = enter(table(), "Ann 44441 4k called", ROUND[1], "fix Ann 4k not called", "end")
    rescored = under_rules(log, table(rules="classic").game.rules)
    assert (rescored.has_history, rescored.log.game.ended_after) == (False, 1)
    assert card(rescored.log, "Ann")["total"] == 17


@given(fresh_logs(), seeds)
def test_whatever_follows_those_who_take_a_place_have_all_had_the_same_turns(log, rng):
    ends = 0
    for _ in range(400):
        entry = random_entry(rng, log.game, 0.3)
        if rng.random() < 0.12:
            entry = events.Ended() if rng.random() < 0.8 else events.PlayedOn()
        with suppress(IllegalError):
            log.enter(entry)
        game = log.game
        if game.ended_after and status(game) != "playing":
            ends += 1
            turns = {(len(it.turns), it.mid_turn) for it in game.players if not it.left}
            assert turns == {(game.ended_after, False)}
    assert ends or not any(step.event == events.Ended() for step in log.steps)
