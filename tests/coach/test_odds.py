from fractions import Fraction
from itertools import product

import pytest

from tests import naive


@pytest.mark.parametrize(
    ("arguments", "chance"),
    [
        ("44425 --keep 444 --throws 1 --for fh --for 4k", "4/9"),
        ("44425 --keep 4 4 4 2 --throws 1 --for full house --for 4k", "1/3"),
        ("22345 --keep 2345 --for ss --for bs", "5/9"),
        ("12346 --keep none --throws 1 --for yacht", "1/1296"),
        ("12345 --for ss", "1"),
        ("44425 --keep 444 --throws 1 --for ss", "0"),
        ("44425", None),
    ],
)
def test_the_known_chances_are_exact(yacht, arguments, chance):
    assert yacht.json(f"odds {arguments}")["any"] == chance


def test_one_throw_agrees_with_counting_every_way_the_dice_can_fall(yacht):
    found = yacht.json("odds 34456 --keep 34 --throws 1 --rules yacht-dice")["categories"]
    hands = [(3, 4, *thrown) for thrown in product(range(1, 7), repeat=3)]
    for box in naive.BOXES:
        pays = [naive.naive_score(hand, box, naive.YACHT_DICE) for hand in hands]
        assert Fraction(found[box]["chance"]) == Fraction(sum(map(bool, pays)), 216)
        assert found[box]["expected"] == pytest.approx(sum(pays) / 216)


def test_each_box_is_played_for_on_its_own(yacht):
    found = yacht.json("odds 44425")["categories"]
    assert (found["yacht"]["chance"], found["yacht"]["keep"]) == ("121/1296", [4, 4, 4])
    assert Fraction(found["ones"]["chance"]) == 1 - Fraction(5, 6) ** 10
    assert (found["choice"]["expected"], found["choice"]["keep"]) == (5 + 4 * 4.25, [5])


def test_odds_show_a_fraction_and_a_percentage(yacht):
    assert "Full House 5/36 13.9% 2.61 4 4 4" in yacht("odds 44425 --keep 444 --throws 1").words


def test_odds_use_the_current_games_rules(yacht):
    yacht("new Ann --rules yacht-dice")
    assert yacht.json("odds 12346")["categories"]["little_straight"]["chance"] == "1"


def test_a_keep_must_be_among_the_dice(yacht):
    assert "cannot keep 4 4 4 4" in yacht.refuses("odds 44425 --keep 4444")
