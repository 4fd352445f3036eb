import numpy as np
import pytest

from scorekeeper.coach.advice import EQUAL
from scorekeeper.engine.rules import RULE_SETS
from tests import naive
from tests.coach.coaches import solved
from tests.dense import dense_solve


@pytest.mark.parametrize(
    ("name", "changes", "average"),
    [
        ("calls", {"calls": False}, 166.9551),
        ("classic", {}, 169.7739),
        ("calls", {}, 197.9148),
        ("yacht-dice", {}, 191.7609),
        ("yacht-dice", {"yacht_is_full_house": True}, 191.7744),
    ],
)
def test_the_known_averages_are_reproduced(name, changes, average):
    assert solved(RULE_SETS[name].changed(**changes))[-1, -1] == pytest.approx(average, abs=1e-4)


@pytest.mark.parametrize(("name", "scoring"), [("classic", naive.CLASSIC), ("calls", naive.CALLS)])
def test_the_dense_solver_agrees_on_every_set_of_open_boxes(name, scoring):
    rules = RULE_SETS[name]
    assert np.abs(solved(rules) - dense_solve(scoring, rules.calls)).max() < EQUAL / 5


@pytest.mark.parametrize("calls", [False, True])
def test_the_dense_solver_agrees_where_a_bonus_is_at_stake(calls):
    rules = RULE_SETS["yacht-dice"].changed(calls=calls, upper_bonus_at=30)
    within = 0b1100_0011_1100  # with Ones and Twos filled, a card can need any number of points
    dense = dense_solve(naive.YACHT_DICE, calls, 35, 30, within)
    masks = [mask for mask in range(4096) if not mask & ~within]
    needs = [0, *range(15, 31)]
    assert np.abs(solved(rules) - dense)[np.ix_(masks, needs)].max() < EQUAL / 5


def test_the_largest_house_points_are_still_solved_within_a_thousandth():
    big = {"little_straight": 1000, "big_straight": 1000, "yacht": 1000}
    dense = dense_solve({**naive.CLASSIC, **big})
    assert np.abs(solved(RULE_SETS["classic"].changed(**big)) - dense).max() < 1e-3
