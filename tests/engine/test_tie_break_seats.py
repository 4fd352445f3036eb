"""Leaving, and coming back, during a tie-break."""

import pytest

from scorekeeper.engine.summary import summarise
from tests.games import card, enter, places, tied
from tests.replaying import survives_export

CY_HAS_LOST = ["tiebreak Ann 6 Bob 6 Cy 1", "tiebreak Ann 6"]


def three(*lines):
    return enter(tied("Ann Bob Cy"), *lines)


def four(*lines):
    return enter(tied("Ann Bob Cy Di"), *lines)


def waiting(log):
    return summarise(log.game)["waiting"]


def winners(log):
    return summarise(log.game)["winners"]


def test_when_a_loser_leaves_every_die_stands():
    log = three(*CY_HAS_LOST, "leave Cy")
    assert (waiting(log), card(log, "Ann")["tiebreak"]) == (["Bob"], [6, 6])
    assert winners(enter(log, "5")) == ["Ann"]


@pytest.mark.parametrize(("leaver", "winner"), [("Ann", "Bob"), ("Bob", "Ann")])
def test_the_last_contender_wins_and_a_loser_stays_second(leaver, winner):
    log = three(*CY_HAS_LOST, f"leave {leaver}")
    assert places(log) == {winner: 1, "Cy": 2, leaver: None}
    survives_export(log)


def test_a_throw_that_waited_only_for_the_leaver_is_decided():
    assert winners(three("tiebreak Ann 2 Bob 5", "leave Cy")) == ["Bob"]
    assert waiting(four("tiebreak Ann 5 Bob 5 Cy 1", "leave Di")) == ["Ann", "Bob"]


def test_a_leavers_high_die_beats_nobody():
    log = three("tiebreak Ann 6 Bob 2", "leave Ann")
    assert winners(enter(log, "1")) == ["Bob"]


def test_a_loser_who_comes_back_has_still_lost():
    log = three(*CY_HAS_LOST, "leave Cy", "join Cy")
    assert log.game == three(*CY_HAS_LOST).game


@pytest.mark.parametrize("leaver", ["Ann", "Bob"])
def test_a_contender_who_is_back_before_the_throw_is_decided_is_still_in_it(leaver):
    thrown = ["tiebreak Ann 6 Bob 6 Cy 6 Di 1", "tiebreak Ann 2"]
    assert four(*thrown, f"leave {leaver}", f"join {leaver}").game == four(*thrown).game


@pytest.mark.parametrize("own_die", [[], ["Ann 6"], ["Ann 1"]])
def test_a_contender_who_was_away_when_a_throw_was_decided_is_out(own_die):
    log = three(*own_die, "leave Ann", "tiebreak Bob 3 Cy 3", "join Ann")
    assert waiting(log) == ["Bob", "Cy"]
    assert places(enter(log, "1", "2")) == {"Cy": 1, "Ann": 2, "Bob": 2}


def test_someone_who_was_never_tied_comes_and_goes_without_effect():
    before = ["fix Di choice 11111", *CY_HAS_LOST]
    assert four(*before, "leave Di", "join Di").game == four(*before).game


def test_a_player_whose_total_was_lowered_while_away_returns_to_the_place_it_earns():
    log = four("tiebreak Ann 6 Bob 6 Cy 1 Di 1", "leave Di", "fix Di choice 11111", "join Di")
    assert places(enter(log, "2", "1")) == {"Ann": 1, "Bob": 2, "Cy": 2, "Di": 4}


def test_a_player_who_returns_with_the_highest_total_wins_outright():
    log = three("leave Cy", "fix Cy choice 66666", "tiebreak Ann 6", "join Cy")
    assert (winners(log), card(log, "Ann")["tiebreak"]) == (["Cy"], [])


def test_a_latecomer_reopens_the_game_and_undo_brings_the_dice_back():
    log = three(*CY_HAS_LOST, "join Di")
    assert (waiting(log), card(log, "Ann")["tiebreak"]) == (["Di"], [])
    assert enter(log, "undo").game == three(*CY_HAS_LOST).game
