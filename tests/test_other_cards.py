"""Everything follows the card that the rules hold. The cards here are made up."""

import csv
import re

import pytest

from scorekeeper.coach.solver import solve
from scorekeeper.engine.boxes import CHOICE, UPPER_BOXES, YACHT, Box
from scorekeeper.engine.rules import RULE_SETS
from tests import naive
from tests.dense import dense_solve
from tests.games import CARD, full_rounds

ALL_ODD = Box(
    key="all_odd",
    name="Nothing But Odd Faces",
    short_forms=("nbo",),
    needs=lambda hand, rules: all(face % 2 for face in hand),
    pays=lambda hand, rules: 25,
    in_words=lambda rules: "only 1s, 3s and 5s: 25",
    examples=((1, 1, 3, 5, 5),),
)
CARDS = {"short": (*UPPER_BOXES, ALL_ODD, CHOICE), "long": (*CARD, ALL_ODD)}


@pytest.fixture(params=CARDS)
def card(request, monkeypatch, yacht):
    """Starts a game on a card with a box of its own."""
    card = CARDS[request.param]
    monkeypatch.setitem(
        RULE_SETS, "odd", RULE_SETS["calls"].changed(name="odd", base="odd", card=card)
    )
    yacht("new Ann Bob --rules odd")
    return card


def test_a_new_box_can_be_typed_called_and_is_explained(yacht, card):
    yacht("call Ann nbo")
    assert "50 in Nothing But Odd Faces" in yacht("score Ann 11355 nothing").words
    assert "Nothing But Odd Faces 50* ·" in yacht("card").words
    assert "nbo only 1s, 3s and 5s: 25 1 1 3 5 5 25" in yacht("rules", columns=120).words


def test_a_game_has_one_round_for_each_box(yacht, card):
    *others, last = [box.key for box in card]
    yacht.enter(*full_rounds("Ann Bob", others))
    assert f"Round {len(card)} of {len(card)}" in yacht("card").out
    assert f"round {len(card)} of {len(card)}" in yacht("export --format html").out
    assert "last open box" in yacht.refuses(f"call Ann {last}")
    yacht.enter(f"Ann 55555 {last}", f"Bob 12346 {last}")
    assert yacht.json()["winners"] == ["Ann"]


def test_the_sheet_exports_statistics_and_coach_follow_the_card(yacht, card):
    keys = [box.key for box in card]
    assert list(yacht.json("odds 11355")["categories"]) == keys
    assert {move["category"] for move in yacht.json("hint")["options"]} == {None, *keys}
    yacht.enter(*full_rounds("Ann Bob", keys, dice="11355"), "tiebreak Ann 6 Bob 1")
    sheet = yacht("export --format html").out
    assert re.findall(r'class="box">(.*)</th>\n', sheet) == [box.name for box in card]
    assert sheet.count('<text class="round') == len(card)
    assert [row[4] for row in csv.reader(yacht("export --format csv").out.splitlines())][
        1::2
    ] == keys
    (record,) = yacht.json("stats Ann")
    assert (list(record["box_averages"]), record["box_averages"]["all_odd"]) == (keys, 25)
    assert yacht.json("review Ann")[0]["expected"] == yacht.player("Ann")["total"]
    assert "Ann wins" in yacht("replay -", stdin=yacht("export").out).words


def test_only_the_boxes_on_the_card_can_be_named(yacht, monkeypatch):
    monkeypatch.setitem(RULE_SETS, "calls", RULE_SETS["calls"].changed(card=CARDS["short"]))
    yacht("new Ann --rules calls")
    assert "not a box" in yacht.refuses("score Ann 66666 yacht")
    assert "16 in Fours" in yacht("score 44441 four").out


@pytest.mark.parametrize(
    ("lower", "within"), [((), 0b0000_0011_1111), ((YACHT, CHOICE), 0b1100_0011_1111)]
)
def test_the_dense_solver_agrees_on_a_shorter_card_with_calls_and_a_bonus(lower, within):
    rules = RULE_SETS["calls"].changed(
        card=(*UPPER_BOXES, *lower), upper_bonus=35, upper_bonus_at=9
    )
    dense = dense_solve(naive.CALLS, calls=True, bonus=35, bonus_at=9, within=within)
    assert solve(rules)[-1, -1] == pytest.approx(dense[within, 9], abs=1e-4)


def test_different_cards_never_share_a_cached_solve(yacht, monkeypatch):
    def start(last_box):
        rules = RULE_SETS["yacht-dice"].changed(card=(*UPPER_BOXES, last_box))
        monkeypatch.setitem(RULE_SETS, "yacht-dice", rules)
        yacht("new Ann --rules yacht-dice")
        return yacht.json("hint")["options"][0]["expected"]

    assert start(CHOICE) > start(YACHT) + 10
