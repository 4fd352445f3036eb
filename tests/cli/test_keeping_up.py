"""One typist and a full table, in a real pseudo-terminal: few keys, and a prompt that forgives."""

import random

import pytest

from tests.running import with_repeats
from tests.terminal import BACKSPACE, CTRL_U, LEFT, RIGHT, UP, Terminal

EIGHT = ["Ann", "Bob", "Cy", "Di", "Eve", "Fay", "Gus", "Sam"]
ROUND = {
    "a 66123 6s*": "24",
    "b 44441 4s": "16",
    "c 22555 fh*": "38",
    "d 12345 ss": "30",
    "e 33331 4k*": "24",
    "f 23456 bs": "30",
    "g 66654 ch*": "54",
    "s 11111 5k": "50",
}


@pytest.fixture
def table():
    with Terminal("play", "Ann", "Bob") as terminal:
        terminal.wait_for("Ann>")
        yield terminal


@pytest.mark.parametrize("seed", with_repeats([0], range(3)))
def test_a_round_of_eight_with_four_calls_in_any_order_takes_92_keys(seed):
    keys = "".join(f"{line}\r" for line in random.Random(seed).sample(list(ROUND), 8))
    assert (len(keys), keys.count("*")) == (92, 4)
    with Terminal("play", *EIGHT) as terminal:
        terminal.wait_for("Ann>")
        terminal.type(keys, "Round 2 of 12")
        assert terminal.row("Total") == list(ROUND.values())


def test_the_line_above_the_prompt_says_what_enter_would_do_or_what_is_missing(table, yacht):
    table.enter("Ann 6s*\rAnn 66123", "Ann throws")
    before = yacht.saves()
    for keys, preview in [
        ("b", "Bob needs dice, or a box and its points"),
        (" 444", "five dice, and this has 3"),
        ("41", "Bob: throw 1 4 4 4 4"),
        (" 4s", "Bob: 16 in Fours"),
        ("*", "Bob: 32 in Fours (called, doubled)"),
        (CTRL_U + "b 4s 13", "0, 4, 8, 12, 16 or 20"),
        (CTRL_U + "a 4s 12", "Ann called Sixes"),
        (CTRL_U + "undo a", "Ann: take back the throw 1 2 3 6 6"),
        (CTRL_U + "undo", "undo Ann: throw 1 2 3 6 6"),
        (CTRL_U + "fix a call 5s", "the call of Sixes is now Fives"),
        (CTRL_U + "log", "Show the game so far"),
        (CTRL_U + "timer 90", "run the clock from 1:30"),
        (CTRL_U + "timer off", "turn the clock off"),
        (CTRL_U + "pause", "not running"),
    ]:
        table.type(keys, lambda preview=preview: preview in table.lines[-2])
    assert yacht.saves() == before


def is_selected(terminal):
    return terminal.screen.buffer[terminal.screen.lines - 1][len("Ann> ")].reverse


def test_typing_replaces_a_refused_line_and_up_brings_it_back(table):
    table.enter("Ann 4s 13", "Refused")
    assert (table.lines[-1], is_selected(table)) == ("Ann> Ann 4s 13", True)
    table.type("b", lambda: table.lines[-1] == "Ann> b")
    assert "Refused" in table.text
    assert not is_selected(table)
    table.enter(" 5s 5", "Waiting, unsaved (1): b 5s 5")
    table.type(UP, "> b 5s 5")
    table.type(UP, "> Ann 4s 13")


def test_no_entry_is_glued_to_a_refused_line_however_fast_it_is_typed(table):
    table.type("a 4s 13\ra 4s 12\rb 5s 7\rb 5s 5\r", "Round 2 of 12")
    assert table.row("Total") == ["12", "5"]


def test_a_paste_replaces_a_refused_line(table):
    table.enter("Ann 4s 13", "Refused")
    table.type("\x1b[200~Ann 4s 12\n\x1b[201~", "Ann scores 12")


@pytest.mark.parametrize(
    "keys", [LEFT * 3 + "1", RIGHT + BACKSPACE * 3 + "1 4s", BACKSPACE * 3 + "1 4s"], ids=repr
)
def test_the_arrow_keys_and_backspace_edit_a_refused_line(table, keys):
    table.enter("Ann 4444 4s", "Refused")
    table.enter(keys, "Ann scores 16")


def test_the_right_arrow_lets_a_refused_line_be_finished(table):
    table.enter("Ann 12", "Refused")
    table.enter(RIGHT + " 4s", "Ann scores 12")


def test_undo_for_a_player_whose_turn_has_moved_on_meanwhile_warns_first(table, yacht):
    table.enter("Ann 4s 12", "Ann scores 12")
    table.type("undo Ann", "take back 12 in Fours")
    yacht.enter("Bob 4s 4", "Ann 6s*")
    table.enter("", "moved on while you typed")
    assert yacht.player("Ann")["call"] == "sixes"
