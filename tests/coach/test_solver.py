from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.coach.solver import induction
from scorekeeper.coach.solver.moves import EQUAL
from scorekeeper.coach.solver.positions import positions_of
from scorekeeper.engine.rules import RULE_SETS
from tests import naive
from tests.coach.coaches import solved
from tests.dense import dense_solve
from tests.games import rules_with, scoring_changes


def worst_difference(name, changes, open_boxes=None):
    """From the dense solver, over every position that can occur with only those boxes open."""
    written_out = {**naive.SETS[name], **changes}
    rules, boxes = rules_with(name, changes), written_out["boxes"]
    within = sum(1 << at for at, box in enumerate(boxes) if box in (open_boxes or boxes))
    dense, ours, positions = dense_solve(written_out, within), solved(rules), positions_of(rules)
    differences = []
    for mask in (mask for mask in range(within + 1) if not mask & ~within):
        is_open = {box: mask >> at & 1 for at, box in enumerate(boxes)}
        sums = {0}
        for face in (face for face, box in enumerate(naive.UPPER, 1) if not is_open[box]):
            sums = {each + face * count for each in sums for count in range(6)}
        needs = {max(dense.shape[1] - 1 - each, 0) for each in sums}
        may_have_yacht = is_open.get("yacht") == 0 and written_out["yacht"]
        for need, has_yacht in product(needs, range(dense.shape[2] if may_have_yacht else 1)):
            position = positions.at(mask, need, bool(has_yacht))
            differences.append(ours[position] - dense[mask, need, has_yacht])
    return np.abs(differences).max()


@pytest.mark.parametrize(
    ("name", "changes", "average"),
    [
        ("calls", {"calls": False}, 166.9551),
        ("classic", {}, 169.7739),
        ("calls", {}, 197.9148),
        ("yacht-dice", {}, 191.7609),
        ("yacht-dice", {"yacht_is_full_house": True}, 191.7744),
        ("yahtzee", {}, 254.5877),
        ("yahtzee", {"joker": "free"}, 254.5896),
        ("yahtzee", {"joker": "none", "extra_yacht": 0}, 245.8708),
        ("yatzy", {}, 248.4400),
    ],
)
def test_the_known_averages_are_reproduced(name, changes, average):
    assert solved(RULE_SETS[name].changed(**changes))[-1, -1] == pytest.approx(average, abs=1e-4)


@pytest.mark.parametrize("name", ["classic", "calls"])
def test_the_dense_solver_agrees_on_every_set_of_open_boxes(name):
    assert worst_difference(name, {}) < EQUAL / 5


@pytest.mark.parametrize("calls", [False, True])
def test_the_dense_solver_agrees_where_a_bonus_is_at_stake(calls):
    open_boxes = [*naive.UPPER[2:], "choice", "yacht"]
    assert (
        worst_difference("yacht-dice", {"calls": calls, "upper_bonus_at": 30}, open_boxes)
        < EQUAL / 5
    )


def test_the_largest_house_points_are_still_solved_within_a_thousandth():
    big = {"little_straight": 1000, "big_straight": 1000, "yacht": 1000}
    assert worst_difference("classic", big) < 1e-3


@pytest.mark.parametrize("calls", [False, True])
@pytest.mark.parametrize(
    ("joker", "extra_yacht"), [("forced", 100), ("free", 100), ("forced", 0), ("none", 100)]
)
def test_the_dense_solver_agrees_on_a_small_card_with_jokers(joker, extra_yacht, calls):
    changes = {
        "boxes": [*naive.UPPER, "full_house", "yacht", "big_straight"],
        **{"joker": joker, "extra_yacht": extra_yacht, "calls": calls, "upper_bonus_at": 12},
    }
    open_boxes = ["ones", "fours", "sixes", *changes["boxes"][6:]]
    assert worst_difference("yahtzee", changes, open_boxes) < EQUAL / 2


@settings(max_examples=settings().max_examples // 2)
@given(scoring_changes(most_lower=3), st.sets(st.sampled_from(naive.UPPER), min_size=1, max_size=3))
def test_the_dense_solver_agrees_on_random_small_cards(changes, open_upper):
    changes["upper_bonus_at"] %= 15
    assert worst_difference("yahtzee", changes, [*open_upper, *changes["boxes"][6:]]) < 1e-3


def test_a_card_of_ones_to_sixes_alone_is_solved():
    assert worst_difference("calls", {"boxes": naive.UPPER, "upper_bonus": 35}) < EQUAL / 5


def test_threads_change_no_value_and_progress_runs_to_the_end(monkeypatch):
    rules, reports = RULE_SETS["yacht-dice"], []
    threaded = induction.solve(rules, lambda *report: reports.append(report))
    monkeypatch.setattr(induction, "_FEWEST_FOR_THREADS", 10**9)
    assert np.array_equal(induction.solve(rules), threaded)
    assert reports == sorted(set(reports))
    assert reports[-1] == (threaded.size - 1, threaded.size - 1)  # all but the full card
