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


def test_people_get_percentages_and_only_short_fractions(yacht):
    assert "Full House 13.9% 5/36 2.61 4 4 4" in yacht("odds 44425 --keep 444 --throws 1").words
    shown = yacht("odds 44425").words
    assert "Yacht 9.3% 4.67 4 4 4" in shown
    assert "/" not in shown


def test_without_dice_odds_read_the_turn_with_its_throws_open_boxes_and_call(yacht):
    yacht("new Ann Bob")
    yacht.enter("Ann 12346 1s", "Bob 12346 1s", "Bob call yacht", "Bob 12346", "Bob 44441")
    (called,) = yacht.json("odds")["categories"].items()
    assert (called[0], called[1]["chance"]) == ("yacht", "1/6")
    assert called[1]["expected"] == pytest.approx(100 / 6)
    assert "Bob called Yacht" in yacht.refuses("odds --for fh")
    before_a_throw = yacht.json("odds Ann")["categories"]
    assert list(before_a_throw) == naive.BOXES[1:]
    assert float(Fraction(before_a_throw["yacht"]["chance"])) == pytest.approx(0.046029, abs=1e-6)


def test_after_the_last_throw_odds_say_what_each_box_pays(yacht):
    yacht("new Ann")
    yacht.enter("12346", "12346", "44441")
    assert "Fours 100% 16" in yacht("odds").words
    assert "no throw left" in yacht.refuses("odds --keep 4444")


def test_without_dice_or_a_game_odds_ask_for_dice(yacht):
    assert "as in odds 44425" in yacht.refuses("odds")


def test_odds_use_the_current_games_rules(yacht):
    yacht("new Ann --rules yacht-dice")
    assert yacht.json("odds 12346")["categories"]["little_straight"]["chance"] == "1"


def test_a_keep_must_be_among_the_dice(yacht):
    assert "cannot keep 4 4 4 4" in yacht.refuses("odds 44425 --keep 4444")
