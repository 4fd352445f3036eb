"""Yacht bonuses without dice: proven by the points, stated by the player, or copied."""

import json

import pytest

from scorekeeper.reasons import Reason
from tests.engine.refusing import refused
from tests.games import card, refusal, suggestions
from tests.notation.test_everyday import played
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
    ("lines", "code", "offered"),
    [
        ("yahtzee 50 / chance 30", "forced_joker", ["Ann 66666 sixes"]),
        ("yahtzee 50 / chance 22 / fix Ann chance 30", "fix_leaves_illegal_turn", []),
        ("yahtzee 50 / fh 25 bonus", "joker_not_wild", []),
        (f"{JOKER} / chance 25 bonus", "forced_joker", []),
        (f"{JOKER} / chance 22 bonus", "no_five_alike_pays", []),
        (f"{JOKER} / 22333 fh bonus", "bonus_needs_five_alike", []),
        (f"{JOKER} / fh 25 bonus / fix Ann fours to chance", "fix_leaves_illegal_turn", []),
        ("fours 20 bonus", "bonus_needs_yacht", ["Ann fours 20"]),
        ("yahtzee 50 / sixes 30 / fix Ann sixes no bonus", "bonus_is_earned", []),
        (f"{JOKER} / fh 25 / fix Ann bonus 100", "card_not_copied", ["fix Ann full house bonus"]),
    ],
)
def test_what_the_rules_refuse(lines, code, offered):
    error = refusal(lines, "Ann", "yahtzee")
    assert (error.reason.code, suggestions(error)) == (code, offered)


@pytest.mark.parametrize(
    ("lines", "offered"),
    [
        ("large straight 140", ["Ann large straight 40 bonus"]),
        ("fh 25 +200", []),
        ("fh 25 / Ann bonus", ["fix Ann full house bonus"]),
    ],
)
def test_a_bonus_that_is_written_wrongly_is_refused(lines, offered):
    assert suggestions(refusal(f"{JOKER} / {lines}", "Ann", "yahtzee")) == offered


def test_there_is_no_bonus_to_state_under_other_rules():
    with refused("no_yacht_bonus"):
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
    assert "yacht fix Zoe bonus 300" in suggestions(yacht.refuses("fix Zoe chance bonus"))
    too_odd = Reason("bonus_not_a_multiple", yacht="Yahtzee", each=100, points=150)
    assert str(too_odd) in yacht.refuses("fix Zoe bonus 150")
    replayed = json.loads(yacht("replay - --json", stdin=yacht("export").out).out)
    assert replayed["players"] == yacht.json()["players"]
    yacht("fix Zoe no bonus")
    assert yacht.player("Zoe")["yacht_bonus"] == 0
    yacht("undo 2")
    assert yacht.player("Zoe") == before
