"""Yacht bonuses without dice: proven by the points, stated by the player, or copied."""

import json

import pytest

from scorekeeper.errors import YachtError
from tests.games import card, suggestions
from tests.notation.test_everyday import played, refusal
from tests.running import EXAMPLES

JOKER = "yahtzee 50 / fours 12"


@pytest.mark.parametrize(
    ("lines", "total", "bonus"),
    [
        ("yahtzee 50 / sixes 30", 180, 100),
        ("yahtzee 50 / five sixes", 180, 100),
        ("yahtzee 50 / sixes 24 / fix Ann sixes 30", 180, 100),
        ("yahtzee 50 / sixes 30 / fix Ann sixes 24", 74, 0),
        ("yahtzee 50 / chance 25 / fix Ann chance to fives", 175, 100),
        ("yahtzee 50 / sixes 12 / chance 30", 192, 100),
        ("yahtzee 50 / ones 2 / 3k 5", 157, 100),
        ("scratch yahtzee / sixes 30", 30, 0),
        ("scratch yahtzee / sixes 30 / fix Ann yahtzee 50", 180, 100),
        ("yahtzee 50 / fives 25 +100", 175, 100),
        ("yahtzee 50 / 11112 / keep 1111 / ones 5 bonus", 155, 100),
        ("yahtzee 50 / sixes 30 as written", 80, 0),
        (f"{JOKER} / fh 25", 87, 0),
        (f"{JOKER} / Ann fh 25 bonus", 187, 100),
        (f"{JOKER} / Ann fh 25 + 100", 187, 100),
        (f"{JOKER} / Ann fh 25 + bonus", 187, 100),
        (f"{JOKER} / joker full house", 187, 100),
        (f"{JOKER} / got a large straight with a yahtzee bonus", 202, 100),
        (f"{JOKER} / 22333 / fh 25 bonus", 187, 100),
        (f"{JOKER} / fh 25 / fix Ann fh bonus", 187, 100),
        (f"{JOKER} / fh 25 bonus / fix Ann fh no bonus", 87, 0),
        (f"{JOKER} / fh 25 bonus / fix Ann fh to large 40", 202, 100),
        (f"{JOKER} / fh 25 bonus / fix Ann yahtzee 0", 37, 0),
        (f"{JOKER} / fh 25 bonus / fix Ann yahtzee 0 / fix Ann yahtzee 50", 187, 100),
        (f"{JOKER} / chance 20 bonus / fix Ann chance 22", 84, 0),
    ],
)
def test_the_total_and_the_bonus(lines, total, bonus):
    found = card(played(lines, "Ann", "yahtzee"), "Ann")
    assert (found["total"], found["yacht_bonus"]) == (total, bonus)


@pytest.mark.parametrize(
    ("lines", "cause", "offered"),
    [
        ("yahtzee 50 / chance 30", "must go in Sixes", ["Ann 66666 sixes"]),
        ("yahtzee 50 / chance 22 / fix Ann chance 30", "must go in Sixes", []),
        ("yahtzee 50 / fh 25 bonus", "upper box of that face", []),
        (f"{JOKER} / chance 25 bonus", "must go in Fives", []),
        (f"{JOKER} / chance 22 bonus", "No five alike pays 22", []),
        (f"{JOKER} / 22333 fh bonus", "not five alike", []),
        (f"{JOKER} / large straight 140", "neither five dice", ["Ann large straight 40 bonus"]),
        (f"{JOKER} / fh 25 +200", "is 100, not 200", []),
        (f"{JOKER} / fh 25 bonus / fix Ann fours to chance", "illegal turn in round 3", []),
        ("fours 20 bonus", "no points in Yahtzee", ["Ann fours 20"]),
        ("yahtzee 50 / sixes 30 / fix Ann sixes no bonus", "is five alike", []),
        (f"{JOKER} / fh 25 / Ann bonus", "goes with the box", ["fix Ann full house bonus"]),
        (f"{JOKER} / fh 25 / fix Ann bonus 100", "not copied", ["fix Ann full house bonus"]),
    ],
)
def test_what_is_refused(lines, cause, offered):
    refused = refusal(lines, "Ann", "yahtzee")
    assert (cause in str(refused), suggestions(refused)) == (True, offered)


def test_there_is_no_bonus_to_state_under_other_rules():
    with pytest.raises(YachtError, match="no Yacht bonus"):
        played("yacht 50 / 3s 9 / Ann fours 20 bonus")


@pytest.mark.parametrize("kind", ["transcript", "csv", "xlsx"])
def test_a_stated_bonus_comes_back_from_an_export(yacht, tmp_path, kind):
    lines = f"{JOKER} / fh 25 bonus / sixes 30".replace(" / ", "\n")
    yacht("play Ann --rules yahtzee", stdin=lines)
    yacht("export", "--format", kind, "-o", tmp_path / "game")
    again = yacht("replay", tmp_path / "game", "--rules", "yahtzee", "--blank", "open", "--json")
    assert json.loads(again.out)["players"][0]["total"] == 317


def test_the_bonus_of_a_copied_card_is_fixed_as_a_whole(yacht):
    yacht("import", EXAMPLES / "season-list.csv", "--rules", "yahtzee")
    yacht("resume 1")
    before = yacht.player("Zoe")
    assert "bonus of 100 is now 200" in yacht("fix Zoe bonus 200").words
    assert yacht.player("Zoe")["total"] == before["total"] + 100
    assert "bonus 300" in yacht.refuses("fix Zoe chance bonus")
    assert "never 150" in yacht.refuses("fix Zoe bonus 150")
    replayed = json.loads(yacht("replay - --json", stdin=yacht("export").out).out)
    assert replayed["players"] == yacht.json()["players"]
    yacht("fix Zoe no bonus")
    assert yacht.player("Zoe")["yacht_bonus"] == 0
    yacht("undo 2")
    assert yacht.player("Zoe") == before
