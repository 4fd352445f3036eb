"""Everything follows the card that the rules hold. The odd cards here are made up."""

import csv
import re
from itertools import product

import pytest

from scorekeeper.engine.boxes import BOXES, Box
from scorekeeper.engine.rules import RULE_SETS
from scorekeeper.engine.settings import SETTINGS
from tests import naive
from tests.games import full_rounds
from tests.running import EXAMPLES

ALL_ODD = Box(
    key="all_odd",
    english_name="Nothing But Odd Faces",
    short_forms=("nbo",),
    needs=lambda hand, rules: all(face % 2 for face in hand),
    pays=lambda hand, rules: 25,
    in_words=lambda rules: "only 1s, 3s and 5s: 25",
    examples=((1, 1, 3, 5, 5),),
)
CARDS = {"short": (*naive.UPPER, "all_odd", "choice"), "long": (*naive.BOXES, "all_odd")}


@pytest.fixture(params=CARDS)
def card(request, monkeypatch, yacht):
    """Starts a game on a card with a box of its own."""
    monkeypatch.setitem(BOXES, "all_odd", ALL_ODD)
    rules = RULE_SETS["calls"].changed(name="odd", base="odd", boxes=CARDS[request.param])
    monkeypatch.setitem(RULE_SETS, "odd", rules)
    yacht("new Ann Bob --rules odd")
    return rules.card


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
    assert re.findall(r'  <th scope="row" class="box">(.*)</th>\n', sheet) == [
        box.name for box in card
    ]
    assert sheet.count('<text class="round') == len(card)
    assert [row[4] for row in csv.reader(yacht("export --format csv").out.splitlines())][
        1::2
    ] == keys
    (record,) = yacht.json("stats Ann")
    assert (list(record["box_averages"]), record["box_averages"]["all_odd"]) == (keys, 25)
    assert yacht.json("review Ann")[0]["expected"] == yacht.player("Ann")["total"]
    assert "Ann wins" in yacht("replay -", stdin=yacht("export").out).words


def test_only_the_boxes_on_the_card_can_be_named(yacht):
    yacht("new Ann --set boxes=-yacht,-four_of_a_kind")
    assert "Yacht is not on this card" in yacht.refuses("score Ann 66666 yacht")
    assert "16 in Fours" in yacht("score 44441 four").out


def test_different_cards_never_share_a_cached_solve(yacht):
    def start(last_box):
        yacht(f"new Ann --rules yacht-dice --set boxes={','.join([*naive.UPPER, last_box])}")
        return yacht.json("hint")["options"][0]["expected"]

    assert start("choice") > start("yacht") + 10


def test_the_yacht_bonus_reaches_every_report(yacht):
    yacht("import", EXAMPLES / "yahtzee-game.txt")
    ann, bob = yacht.json()["players"]
    assert (ann["total"], ann["bonus"], ann["yacht_bonus"], bob["yacht_bonus"]) == (497, 35, 200, 0)
    assert "Chance 22 23 Yahtzee bonus +200 · " in yacht("card").words
    assert "Large Straight, joker, bonus of 100 40 319" in yacht("log", columns=120).words
    assert (
        "Best turn: Ann, with 40 in Large Straight (joker; bonus of 100)"
        in yacht("standings").words
    )
    sheet = " ".join(re.sub("<.*?>", " ", yacht("export --format html").out).split())
    assert "Yahtzee bonus 200 0 Total 497 268" in sheet
    assert "Large Straight 40 joker 4 4 4 4 4" in sheet
    (record,) = yacht.json("stats Ann")
    assert (record["yachts"], record["yacht_bonus"], record["average"]) == (1, 200, 497)
    assert "Yahtzees: 1, and 2 more for 200 bonus points" in yacht("stats Ann").words


def test_entries_say_what_a_joker_must_do_and_what_a_fix_changed_later(yacht):
    yacht("new Ann --rules yahtzee")
    assert "Yahtzee! Five alike for Ann." in yacht("score 66666 yahtzee").words
    assert "A joker: it must go in Fours, with a bonus of 100." in yacht("throw 44444").words
    assert "20 in Fours (bonus of 100) with 4 4 4 4 4. Total 170." in yacht("score 4s").words
    assert "(bonus of 100) with 4 4 4 4 4 is now 20 in Fours with" in yacht("fix Ann 5k 0").words


def test_odds_agree_with_counting_on_the_yatzy_card(yacht):
    found = yacht.json("odds 33456 --keep 33 --throws 1 --rules yatzy")["categories"]
    hands = [(3, 3, *thrown) for thrown in product(range(1, 7), repeat=3)]
    assert list(found) == naive.YATZY["boxes"]
    for box, odds in found.items():
        pays = [naive.naive_score(hand, box, naive.YATZY) for hand in hands]
        assert odds["expected"] == pytest.approx(sum(pays) / 216)


def test_the_highest_possible_total_is_shown_and_charted(yacht):
    settings = [key for key, setting in SETTINGS.items() if setting.accepts(1000)]
    yacht(
        "new Ann --rules yatzy --set joker=free "
        + " ".join(f"--set {key}=1000" for key in settings)
    )
    others = [box for box in naive.YATZY["boxes"][6:] if box != "yacht"]
    upper = [f"{str(face) * 5} {face}s" for face in range(1, 7)]
    yacht.enter("66666 yatzy", *upper, *full_rounds("Ann", others, "66666"))
    assert "Total 21147" in yacht("card").words
    assert ">25000</text>" in yacht("export --format html").out
