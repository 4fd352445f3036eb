"""No slip that can be noticed becomes a wrong score. For a long run: python -m tests.slips."""

import pytest

from tests.naive import SETS
from tests.slips.oracle import is_another_line, is_the_mend
from tests.slips.run import MENDS, simulate
from tests.slips.slips import KINDS
from tests.slips.styles import STYLES
from tests.slips.table import Moment, Seat


@pytest.fixture(scope="module")
def results():
    return simulate(rounds=400, seed=0)


def test_no_wrong_score_is_ever_saved(results):
    assert [fault for fault in results.faults if fault.wrong_scores] == []


def test_true_lines_go_in_and_mending_only_the_slips_gives_the_true_card(results):
    assert results.faults == []


def test_every_style_rule_set_and_way_to_mend_occurred(results):
    rule_sets = [f"rules {name}" for name in SETS]
    others = ["table of 1", "table of 8", "chatter", "never looked up", "true cards"]
    assert [it for it in (*STYLES, *rule_sets, *MENDS, *others) if not results.seen[it]] == []


def test_every_kind_of_slip_was_refused_and_lines_waited_behind_them(results):
    assert [kind for kind in KINDS if results.slips["refused", kind] < 10] == []
    assert results.slips["understood", "mangled box"]
    assert results.seen["lines that waited"] > results.seen["rounds"]


def test_few_true_lines_are_queried(results):
    assert results.seen["true lines that were queried"] < results.seen["lines"] / 500


def ann_is_up(*throws, kept=None):
    return Moment("calls", ["Ann", "Bob"], (Seat({}, None, throws, kept), Seat({})), (0, 1))


@pytest.mark.parametrize(
    ("moment", "true", "slipped", "is_left_out"),
    [
        (ann_is_up(), "55541 5s", "55541 4s", True),
        (ann_is_up(), "55541 5s", "55541 5d", False),
        (ann_is_up(), "b 55541", "55541", True),
        (ann_is_up(), "bob 55541", "bo 55541", False),
        (ann_is_up("44426"), "keep 444", "keep 44", True),
        (ann_is_up("44426"), "keep 444", "keep 4444", False),
        (ann_is_up("44426"), "444+41", "41", False),
        (ann_is_up("44126", kept="44"), "126 fours", "12 fours", True),
        (ann_is_up("44126", kept="44"), "126 fours", "26 fours", False),
    ],
)
def test_the_oracle_leaves_out_only_other_correct_lines(moment, true, slipped, is_left_out):
    assert is_another_line(slipped, true, moment) == is_left_out


@pytest.mark.parametrize(
    ("slipped", "following", "is_left_out"),
    [
        ("44427", "44421", True),
        ("4442", "ann 44421 4s", True),
        ("44427", "bob 44421", False),
        ("44427", "44411", False),
        ("44427 4s", "44421 2s", False),
    ],
)
def test_the_oracle_knows_when_the_next_line_is_the_mend(slipped, following, is_left_out):
    assert is_the_mend(slipped, following, ann_is_up()) == is_left_out
