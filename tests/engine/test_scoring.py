from itertools import product

import pytest

from scorekeeper.engine.dice import Hand
from scorekeeper.engine.game import would_pay
from scorekeeper.engine.rules import RULE_SETS
from scorekeeper.engine.scoring import best_paying, points, possible_points
from tests import naive
from tests.games import BOX, CARD, card, enter, table

THROWS = list(product(range(1, 7), repeat=5))
HANDS = [Hand(throw) for throw in THROWS]
KNOWN_TURN = ("Ann 44426", "Ann 444+25", "Ann 444+41")


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        *((name, {}) for name in RULE_SETS),
        ("calls", {"yacht_is_full_house": True, "straights": "runs"}),
        ("classic", {"little_straight": 0, "big_straight": 1000, "yacht": 7}),
        ("yacht-dice", {"yacht_is_full_house": True, "yacht": 0}),
        ("yatzy", {"three_of_a_kind": 17, "four_of_a_kind": 0, "full_house": 1}),
        ("yahtzee", {"three_of_a_kind": "matching", "yacht_is_full_house": True}),
    ],
)
def test_every_throw_in_every_box_agrees_with_the_naive_scorer(name, changes):
    rules, settings = RULE_SETS[name].changed(**changes), {**naive.SETS[name], **changes}
    assert {key: rules.settings[key] for key in settings} == settings
    for box in rules.card:
        expected = [naive.naive_score(throw, box.key, settings) for throw in THROWS]
        assert [points(hand, box, rules) for hand in HANDS] == expected
        assert possible_points(box, rules) == tuple(sorted(set(expected)))


def best_box(dice, boxes):
    rules = RULE_SETS["calls"]
    return best_paying({box: points(map(int, dice), box, rules) for box in boxes}, rules).key


def test_the_known_turn_pays_16_16_or_17():
    game = enter(table(), *KNOWN_TURN).game
    pays = would_pay(game.players[0], game.rules)
    assert [pays[BOX[key]] for key in ("fours", "four_of_a_kind", "choice")] == [16, 16, 17]


@pytest.mark.parametrize(("call", "paid"), [("fours", 32), ("full_house", 0), ("choice", 34)])
def test_the_known_turn_pays_double_when_called(call, paid):
    log = enter(table(), f"Ann call {call}", *KNOWN_TURN, "Ann score")
    assert card(log, "Ann")["boxes"] == {
        call: {"dice": [1, 4, 4, 4, 4], "called": True, "points": paid}
    }


@pytest.mark.parametrize(
    ("dice", "closed", "box"),
    [
        ("44441", "", "choice"),
        ("44441", "choice", "fours"),  # 16 in either, and Fours can pay at most 20, not 24
        ("66661", "choice", "four_of_a_kind"),  # 24 in either, and Sixes could pay 30
        ("22333", "", "full_house"),  # 13 in either, and Choice could pay 30
        ("22334", "twos threes fours choice ones fives", "four_of_a_kind"),
    ],
)
def test_between_boxes_that_pay_the_same_the_lowest_maximum_is_used(dice, closed, box):
    boxes = [each for each in CARD if each.key not in closed.split()]
    assert best_box(dice, boxes) == box


def test_between_boxes_with_the_same_maximum_the_first_is_used():
    boxes = [BOX["sixes"], BOX["little_straight"], BOX["big_straight"]]
    assert best_box("11223", boxes) == "sixes"
