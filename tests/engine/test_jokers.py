"""Jokers and the Yacht bonus."""

import pytest
from hypothesis import given

from scorekeeper.engine.apply import apply
from scorekeeper.engine.dice import Throw
from scorekeeper.engine.events import Scored, Threw, TimeUp
from scorekeeper.engine.game import would_pay
from scorekeeper.errors import IllegalError
from scorekeeper.reasons import Reason
from tests import naive
from tests.engine.refusing import refused
from tests.games import (
    BOX,
    card,
    enter,
    full_rounds,
    play_randomly,
    scoring_changes,
    seeds,
    suggestions,
    table,
)
from tests.replaying import survives_export

YAHTZEE = "66666 yahtzee"
FOURS = "12344 fours"
LOWER = full_rounds("Ann", [box for box in naive.YAHTZEE["boxes"][6:] if box != "yacht"])


def solo(*lines, **settings):
    return enter(table("Ann", "yahtzee", **settings), *lines)


def last_turn(log, name="Ann"):
    found = card(log, name)
    box, turn = list(found["boxes"].items())[-1]
    return box, turn["points"], found["yacht_bonus"]


@pytest.mark.parametrize(
    ("settings", "lines", "outcome"),
    [
        ({}, ["44444 fh"], ("full_house", 0, 0)),
        ({}, [FOURS, "44444 large"], ("big_straight", 0, 0)),
        ({}, [YAHTZEE, "44444 fours"], ("fours", 20, 100)),
        ({}, ["scratch yahtzee", "44444 fours"], ("fours", 20, 0)),
        ({}, ["yahtzee 50", FOURS, "44444 fh"], ("full_house", 25, 100)),
        ({}, ["scratch yahtzee", FOURS, "44444 large"], ("big_straight", 40, 0)),
        ({}, [YAHTZEE, "44444 fours", "44444 small"], ("little_straight", 30, 200)),
        ({}, [YAHTZEE, FOURS, *LOWER, "44444 ones"], ("ones", 0, 100)),
        ({}, [YAHTZEE, "fours 20"], ("fours", 20, 100)),
        ({}, [YAHTZEE, "44444", "fours 20"], ("fours", 20, 100)),
        ({}, [YAHTZEE, "44444", "chance 22"], ("choice", 22, 0)),
        ({}, [YAHTZEE, FOURS, "44444", "fh 25"], ("full_house", 25, 100)),
        ({"full_house": "all"}, [YAHTZEE, "12345 6s", "66666 fh"], ("full_house", 30, 100)),
        ({"full_house": "all"}, [YAHTZEE, "12345 6s", "fh 30"], ("full_house", 30, 100)),
        ({"boxes": naive.YATZY["boxes"]}, [YAHTZEE, FOURS, "44444 2p"], ("two_pairs", 0, 100)),
        ({"joker": "free"}, [YAHTZEE, "44444 fh"], ("full_house", 0, 100)),
        ({"joker": "free"}, [YAHTZEE, FOURS, "44444 fh"], ("full_house", 25, 100)),
        ({"joker": "free"}, [YAHTZEE, FOURS, "44444 ones"], ("ones", 0, 100)),
        ({"joker": "none"}, [YAHTZEE, FOURS, "44444 fh"], ("full_house", 0, 100)),
        ({"yacht": 0}, [YAHTZEE, "44444 fours"], ("fours", 20, 0)),
        ({"calls": True}, [YAHTZEE, "44444 chance*"], ("choice", 40, 100)),
        ({"calls": True}, [YAHTZEE, "large*", "44444", "score"], ("big_straight", 0, 100)),
        ({"calls": True}, [YAHTZEE, FOURS, "44444 large*"], ("big_straight", 80, 100)),
        ({}, [YAHTZEE, "11111", "timeup"], ("ones", 5, 100)),
        ({}, [YAHTZEE, "timeup", "11111 large"], ("ones", 5, 100)),
        ({}, [YAHTZEE, FOURS, "timeup Ann 44444"], ("big_straight", 40, 100)),
        ({}, [YAHTZEE, FOURS, *LOWER, "44444", "timeup"], ("ones", 0, 100)),
        ({"joker": "free"}, [YAHTZEE, "66666", "timeup"], ("sixes", 30, 100)),
        ({"calls": True}, [YAHTZEE, "twos*", "11111", "timeup"], ("twos", 0, 100)),
    ],
)
def test_where_five_alike_goes_and_what_it_earns(settings, lines, outcome):
    log = solo(*lines, **settings)
    assert last_turn(log) == outcome
    survives_export(log)


@pytest.mark.parametrize(
    "lines",
    [
        [YAHTZEE, "44444 chance"],
        [YAHTZEE, "44444 yahtzee"],
        ["scratch yahtzee", "44444 chance"],
        [YAHTZEE, "44444", "score"],
        [YAHTZEE, "44444", "chance 20"],
        [YAHTZEE, "44444", "scratch ones"],
    ],
)
def test_a_refusal_names_the_box_that_is_forced(lines):
    log = solo(*lines[:-1])
    with refused("forced_joker", face=4, boxes=[BOX["fours"]]) as raised:
        enter(log, lines[-1])
    (offered,) = suggestions(raised.value)
    assert last_turn(enter(log, offered))[:2] == ("fours", 20)


def test_with_its_own_box_filled_a_joker_is_sent_to_the_lower_boxes():
    log = solo(YAHTZEE, FOURS)
    lower = [box for box in log.game.rules.card[6:] if not box.is_yacht]
    with refused("forced_joker", boxes=lower) as raised:
        enter(log, "44444 ones")
    assert raised.value.offers[0].condition.values["points"] == 40


def test_a_second_yacht_by_its_points_is_told_of_the_bonus():
    log = solo(YAHTZEE)
    with refused("yacht_filled", bonus=100):
        enter(log, "yahtzee 50")


@pytest.mark.parametrize(
    ("lines", "outcome"),
    [
        ([YAHTZEE, "44444 fours", "fix Ann yahtzee 66665"], ("fours", 20, 0)),
        (["scratch yahtzee", "44444 fours", "fix Ann yahtzee 50"], ("fours", 20, 100)),
        ([YAHTZEE, FOURS, "44444 fh", "fix Ann yahtzee to sixes"], ("full_house", 0, 0)),
        (["66666 sixes", FOURS, "44444 fh", "fix Ann sixes to yahtzee"], ("full_house", 25, 100)),
        ([YAHTZEE, FOURS, "44444 fh", "fix Ann fh to large"], ("big_straight", 40, 100)),
        ([YAHTZEE, FOURS, "44444 fh", "fix Ann fh 25"], ("full_house", 25, 100)),
        ([YAHTZEE, "fours 20", "fix Ann fours 44444"], ("fours", 20, 100)),
        ([YAHTZEE, "66666 sixes", "fix Ann sixes to yahtzee"], ("yacht", 50, 0)),
        ([YAHTZEE, "44444 fours", "undo Ann"], ("yacht", 50, 0)),
    ],
)
def test_a_correction_scores_what_follows_again(lines, outcome):
    assert last_turn(solo(*lines)) == outcome


@pytest.mark.parametrize(
    "lines",
    [
        [YAHTZEE, FOURS, "44444 fh", "fix Ann fours to chance"],
        ["66666 sixes", "44444 fh", "fix Ann sixes to yahtzee"],
        [YAHTZEE, "44444 fours", "fix Ann fours to chance"],
        [YAHTZEE, "44441 chance", "fix Ann chance 44444"],
        [YAHTZEE, "44444 chance*", "fix Ann chance not called"],
    ],
)
def test_a_correction_that_would_make_a_turn_illegal_is_refused(lines):
    log = solo(*lines[:-1], calls=True)
    cause = Reason("forced_joker", player="Ann", face=4, boxes=[BOX["fours"]])
    with refused("fix_leaves_illegal_turn", round=len(lines) - 1, cause=cause):
        enter(log, lines[-1])


def test_a_turn_given_to_another_player_scores_both_cards_again():
    log = enter(table("Ann Bob", "yahtzee"), YAHTZEE, "12345 chance", "44444 4s", "33333 3s")
    enter(log, "fix Ann yahtzee to Bob")
    assert (last_turn(log), last_turn(log, "Bob")) == (("fours", 20, 0), ("threes", 15, 100))


def test_the_yacht_bonus_can_bring_about_a_tie_break():
    boxes = [*naive.UPPER, "yacht"]
    log = table("Ann Bob", "yahtzee", boxes=boxes, tie_break=True, extra_yacht=50, upper_bonus=0)
    enter(log, YAHTZEE, YAHTZEE, "11111 1s", "1s 4", *full_rounds("Ann Bob", naive.UPPER[1:]))
    assert [card(log, name)["place"] for name in ("Ann", "Bob")] == [1, 2]
    enter(log, "fix Bob ones 11111", "tiebreak Ann 1 Bob 2")
    assert [card(log, name)["place"] for name in ("Ann", "Bob")] == [2, 1]


@given(scoring_changes(), seeds)
def test_five_alike_is_taken_exactly_where_the_naive_scorer_allows(changes, rng):
    log = play_randomly(table("Ann", **changes), rng, upsets=0)
    rules, finished = log.game.rules, log.game.players[0]
    for player in map(finished.after_turns, range(len(finished.turns))):
        game, throw = log.start.with_player(0, player), Throw([rng.randint(1, 6)] * 5)
        filled = {turn.box.key: turn.points for turn in player.turns}
        expected, found = {}, {}
        for box in player.open_boxes:
            if outcome := naive.naive_turn(throw.dice, box.key, filled, changes):
                expected[box] = outcome
            try:
                turn = apply(game, Scored(0, throw, box)).players[0].turns[-1]
            except IllegalError:
                continue
            found[box] = turn.points, turn.yacht_bonus
        assert found == expected
        thrown = apply(game, Threw(0, throw))
        assert would_pay(thrown.players[0], rules) == {box: it[0] for box, it in expected.items()}
        placed = apply(thrown, TimeUp()).players[0].turns[-1]
        assert expected[placed.box] == max(expected.values())
