"""An impossible value cannot be made, so no caller has to remember to check one."""

import pytest

from scorekeeper.engine import events
from scorekeeper.engine.boxes import CHOICE, YACHT
from scorekeeper.engine.dice import Dice, Hand, Throw
from scorekeeper.engine.log import Travel
from scorekeeper.engine.rules import DEFAULT_RULES
from scorekeeper.engine.scoring import points
from scorekeeper.errors import MalformedError
from tests.engine.refusing import refused
from tests.games import enter, table, tied
from tests.naive import UPPER


@pytest.mark.parametrize(
    ("make", "code", "values"),
    [
        (lambda: Throw((9, 9, 9, 9, 9)), "bad_face", {"face": 9}),
        (lambda: points((9, 9, 9, 9, 9), YACHT, DEFAULT_RULES), "bad_face", {"face": 9}),
        (lambda: points(Dice([6]), YACHT, DEFAULT_RULES), "not_five_dice", {"count": 1}),
        (lambda: Hand([True] * 5), "bad_face", {"face": True}),
        (lambda: Throw((1, 2, 3, 4, 5), kept=(6,)), "kept_not_among", {"kept": (6,)}),
        (lambda: Throw((1, 2, 3, 4, 5), kept=(5, 4, 3, 2, 1)), "all_five_kept", {}),
        (lambda: tied().enter(events.TieBreak(((0, 7),))), "bad_face", {"face": 7}),
    ],
)
def test_impossible_dice_are_refused(make, code, values):
    with refused(code, MalformedError, **values):
        make()


@pytest.mark.parametrize(
    ("make", "complaint"),
    [
        (lambda: DEFAULT_RULES.changed(yacht=-1), "yacht must be"),
        (lambda: DEFAULT_RULES.changed(calls=1), "calls must be"),
        (lambda: DEFAULT_RULES.changed(boxes=("choice", *UPPER)), "start with Ones to Sixes"),
        (lambda: DEFAULT_RULES.changed(boxes=(*UPPER, "yacht", "yacht")), "yacht twice"),
    ],
)
def test_impossible_rules_are_refused(make, complaint):
    with pytest.raises(MalformedError, match=complaint):
        make()


def test_dice_in_any_order_are_the_same_throw():
    assert Throw([6, 4, 2, 4, 4], kept=[6, 4]) == Throw((2, 4, 4, 4, 6), kept=(4, 6))


def test_a_box_that_is_not_on_the_card_takes_no_call_score_or_fix():
    log = enter(table("Ann", boxes=(*UPPER, "choice")), "66666 ch")
    for event in (
        events.Called(0, YACHT),
        events.Scored(0, Throw([6] * 5), YACHT),
        events.Fixed(0, CHOICE, to=YACHT),
    ):
        with refused("not_on_card", box=YACHT):
            log.enter(event)


def test_a_log_says_what_was_undone_and_made_since_another():
    earlier = enter(table(), "Ann 11111", "Ann 22222", "Ann 33333")
    later = earlier.copy()
    later.enter(Travel("undo", 2))
    enter(later, "Ann 44444", "Ann 33333")
    changes = later.changes_since(earlier)
    assert [step.event.throw.dice[0] for step in changes.undone] == [3, 2]
    assert [step.event.throw.dice[0] for step in changes.made] == [4, 3]
    assert later.changes_since(later.copy()) == ([], [])
