"""Every form of line in docs/entries.md is accepted, with the meaning that the page gives it."""

import re

import pytest

from tests.games import enter, refusal, table, tied
from tests.running import ROOT

THROWS = (
    *("44426", "4 4 4 2 6", "4,4,4,2,6", "4-4-4-2-6", "4;4;4;2;6", "[4, 4, 4, 2, 6]"),
    *("４４４２６", "⚃⚃⚃⚁⚅", "three fours, a two and a six"),
)
# Each row has the earlier lines, the forms, and what they mean in the plainest words.
CALLS = [
    ("", THROWS, "Ann 24446"),
    ("44416", ["444+25"], "keep 444 / 25"),
    ("44416", ["+12345"], "keep none / 12345"),
    ("44426", ["fours"], "score Ann fours"),
    ("4s* / 44426", ["score"], "score Ann fours"),
    ("23456", ["straight"], "big straight"),
    ("", ["22555 fh"], "22555 / full house"),
    ("", ["a44441 4s"], "44441 / fours"),
    ("", ["b 66123"], "throw Bob 66123"),
    ("", ["call 6s", "6s*", "sixes called"], "call Ann sixes"),
    ("", ["66123 6s*"], "call sixes / 66123 / sixes"),
    ("", ["yacht 0", "scratch yacht", "zero yacht"], "Ann yacht 0 points"),
    ("33126", ["keep 33", "keep threes"], "keep 3 3"),
    ("23451", ["keep 2 to 5", "keep all but the 1", "reroll the ones"], "keep 2345"),
    ("33126", ["keep none"], "keep 33 / keep nothing"),
    ("33126", ["throw the 1 and the 2 again"], "keep 336"),
    ("", ["33126 keep 33"], "33126 / keep 33"),
    ("33126", ["kept 33 and rolled 326", "33+326"], "keep 33 / 33326"),
    ("33126 / keep 33", ["326"], "33+326"),
    ("44426 / keep 444", ["1 6 fours"], "444+16 / fours"),
    ("44426 / keep 444", ["16 points fours"], "four fours"),
    ("", ["three fives", "3 5s", "3x5"], "fives 15 points"),
    ("", ["no fives"], "scratch fives"),
    ("", ["12 fours", "fours 12"], "three fours"),
    ("", ["4 in fours", "4 points fours"], "1x4"),
    ("44441", ["4 fours"], "fours"),
    ("44441", ["fours 4 points"], "1x4"),
    ("", ["6s* 12", "6s 24*"], "call sixes / two sixes"),
    ("6s*", ["sixes 12*"], "1x6"),
    ("6s*", ["sixes 24*"], "2x6"),
    ("6s* / 66123", ["sixes 12", "score 12", "12 points", "sixes"], "done"),
    ("6s* / 66123 / 66124 / 66125", ["sixes 24"], "done"),
    ("6s* / 66123", ["sixes 48*"], "4x6"),
    ("", ["44441 fuors"], "44441 fours"),
    ("", ["66666 yatch"], "66666 yacht"),
    ("", ["12345 Sm Straight"], "12345 little straight"),
    ("", ["44441 4ofKind"], "44441 four of a kind"),
    ("44441 / Bob 12345", ["undo Ann"], "undo 2 / Bob 12345"),
    ("44441", ["fix Ann 44442"], "undo / 44442"),
    ("6s*", ["fix Ann call 5s"], "undo / 5s*"),
    ("6s*", ["fix Ann no call"], "undo"),
    ("44123 4s", ["fix Ann fours 44442"], "undo / 44442 4s"),
    ("44123 4s", ["fix Ann fours 12"], "undo / three fours"),
    ("44123 4s", ["fix Ann fours to choice"], "undo / 44123 ch"),
    ("fours 8", ["fix Ann fours to choice 20"], "undo / choice 20"),
    ("44123 4s", ["fix Ann fours called"], "undo / 44123 4s*"),
    ("44123 4s*", ["fix Ann fours not called"], "undo / 44123 4s"),
    ("44123 4s / 55123 5s", ["fix Ann fours to Bob"], "undo 2 / 55123 5s / 44123 4s"),
    ("", [f"rename Ann {to} Annie" for to in ("to", "as", "into", "->", "=")], "rename Ann Annie"),
    ("", ["rename Ann, Lee"], "rename Ann to Lee"),
]
YAHTZEE = [
    ("22333", ["got a full house"], "fh"),
    ("", ["yahtzee!"], "yahtzee 50"),
    ("yahtzee 50 / 1s 1 / 1x5 / 1x2", ["fh 25 bonus"], "fh 25 / fix Ann fh bonus"),
    ("yahtzee 50 / 1s 1 / 1x5 / 1x2 / fh 25", ["fix Ann fh bonus"], "undo / fh 25 bonus"),
    ("yahtzee 50 / 1s 1 / 1x5 / 1x2 / fh 25 bonus", ["fix Ann fh no bonus"], "undo / fh 25"),
    ("yahtzee 50 / 1s 1", ["fives 25 +100"], "55555 fives"),
]
TESTED_APART = {"sixes 30 as written", "fix Ann bonus 200", "mum 2 dad 6"}
REFUSED = {
    "44426 / keep 444": ["16 fours"],
    "33126 / keep 33": ["rolled three fives"],
    "33126": ["throw ones"],
    "44441": ["fours 4"],
    "44123 4s": ["sorry, 16"],
    "add Charlie": ["ch 44441"],
}


def after(rules, *parts):
    lines = [line for part in parts if part for line in part.split(" / ")]
    players = enter(table("Ann Bob", rules), *lines).game.players
    cards = [[(turn.box, turn.earned, turn.called) for turn in it.turns] for it in players]
    turns = [(it.name, it.call, it.kept, it.last_throw and it.last_throw.dice) for it in players]
    return cards, turns


@pytest.mark.parametrize(
    ("rules", "before", "form", "meaning"),
    [
        (rules, before, form, meaning)
        for rules, rows in (("calls", CALLS), ("yahtzee", YAHTZEE))
        for before, forms, meaning in rows
        for form in forms
    ],
)
def test_a_form_is_accepted_with_its_meaning(rules, before, form, meaning):
    assert after(rules, before, form) == after(rules, before, meaning) != after(rules, before)


@pytest.mark.parametrize(("before", "forms"), REFUSED.items())
def test_a_form_that_the_page_calls_doubtful_is_refused_with_offers(before, forms):
    assert all(refusal(f"{before} / {form}").offers for form in forms)


def test_points_as_written_earn_no_bonus():
    log = enter(table("Ann", "yahtzee"), "yahtzee 50", "sixes 30 as written")
    assert [turn.earned for turn in log.game.players[0].turns] == [50, 30]


def test_a_tie_break_needs_no_verb():
    log = enter(tied("Mum Dad"), "mum 2 dad 6")
    assert [list(player.tie_break_dice) for player in log.game.players] == [[2], [6]]


def test_a_copied_cards_bonus_is_mended(yacht):
    yacht("import -", stdin="players: Ann\nrules: yahtzee\ncopied: Ann, yacht 50, sixes 30, ones 5")
    yacht("fix Ann bonus 200")
    assert yacht.player("Ann")["total"] == 285


def test_every_line_in_the_pages_tables_is_here():
    page = (ROOT / "docs" / "entries.md").read_text("utf-8").partition("## Everyday words")[0]
    cells = re.findall(r"^\| (.*?) \|", page, re.M)
    shown = {form for cell in cells for form in re.findall("`(.*?)`", cell)}
    tested = {form for _, forms, _ in (*CALLS, *YAHTZEE) for form in forms}
    tested |= {*TESTED_APART, *(form for forms in REFUSED.values() for form in forms)}
    assert shown - tested == {"*(24)", "not called", "no bonus"}  # a mark, and two endings
