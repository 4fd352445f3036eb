"""Every throw and keep in everyday words, and refusals that a busy typist does not miss."""

import re

import pytest

import scorekeeper
from tests.naive import CALLS, naive_total
from tests.running import EXAMPLES
from tests.terminal import Terminal

TRANSCRIPT = (EXAMPLES / "spoken-game.txt").read_text("utf-8")
NAMES = ["Grandma May", "Bjørn", "Ann"]
LINES = [line for line in TRANSCRIPT.splitlines() if re.match(r"(?!\w+: )\w", line)]


def replayed():
    return {**scorekeeper.replay(TRANSCRIPT), "game": 1}


def test_the_example_has_the_totals_of_the_naive_scorer_and_every_keep():
    standings = replayed()
    assert standings["status"] == "finished"
    for player in standings["players"]:
        assert (player["total"], 0) == naive_total(player["boxes"], CALLS)
    assert sum("keep" in line or "hold" in line for line in LINES) > 50


def test_the_whole_game_at_the_prompt_with_the_timer_on(yacht):
    with Terminal("play", *NAMES, "--timer", "--seconds", "0.05") as table:
        table.wait_for("start the clock")
        table.enter(LINES[0], "hands off the dice")
        for line in LINES[1:]:
            table.seconds_to_redraw(f"{line}\r")
        table.wait_for("Game over>")
        assert table.finish("quit\r") == 0
        assert b"Refused" not in table.received
        printed = table.received.decode().rpartition("\x1b[?1049l")[2]
    best = replayed()["players"][0]
    assert f"{best['name']} wins with {best['total']} points" in printed
    assert yacht.json() == replayed()


def as_a_command(line):
    """A shell needs a verb first, and throw takes any part of a turn but a call."""
    found = re.search(r"\b(calls|takes|done|crosses out|oops)\b ?", line)
    return f"{found[1]} {line.replace(found[0], '')}" if found else f"throw {line}"


def test_the_whole_game_as_commands(yacht):
    yacht("new", *NAMES)
    for line in LINES:
        is_a_keep = re.match(r"(\w+ )?(keeps?|holds?) ", line)
        yacht(f"keep {re.sub('keeps?|holds?', '', line)}" if is_a_keep else as_a_command(line))
    assert yacht.json() == replayed()


def test_kept_dice_are_shown_held_on_both_screens(yacht):
    yacht("new Ann Bob")
    with Terminal("play") as table, Terminal("card", "--watch", columns=120, rows=40) as watcher:
        table.enter("33126", "Ann throws")
        table.type("keep threes", "Ann: keep 3 3")
        table.enter("", "Ann keeps 3 3: 3 to throw again")
        assert (table.row("Now")[0], table.text.count("●")) == ("33+···", 6)
        watcher.wait_for(lambda: "33+···" in watcher.text)
        table.type("326", "Ann: throw 2 3 3 3 6")


def test_a_refusal_beeps_on_a_plain_terminal_too():
    with Terminal("play", "Ann", env={"TERM": "dumb"}) as table:
        table.wait_for("Ann>")
        table.enter("4444 4s", "Refused: 4444 4s")
        assert b"\a" in table.received


def test_an_entry_is_put_into_words_once(yacht):
    with Terminal("play", "Ann", "Bob", columns=120, rows=40) as table:
        table.enter("Ann 6s*", "Ann calls Sixes for double")
        table.enter("66123 6s", "Call hit!")
        assert re.findall(r"Ann (?:scor|doubl)\w+", table.words) == ["Ann scores"]
    assert yacht("score Bob 55123 5s*").out.count("Fives") == 1


@pytest.mark.parametrize("mend", ["fix Ann yahtzee 0", "fix Ann fours 12", "undo Ann"])
def test_latest_lists_only_the_bonuses_that_are_on_the_card(mend):
    def listed():
        return len(re.findall("Ann Yahtzee bonus 100", table.words))

    with Terminal("play", "Ann", "--rules", "yahtzee", columns=140, rows=45) as table:
        table.enter("yahtzee 50\r44444 fours", "Total 170")
        assert listed() == 1
        table.enter(mend, "for Ann:")
        assert listed() == 0
        table.enter("undo", "Undone")
        assert listed() == 1


def test_the_coachs_words_can_be_typed_and_an_undo_gives_no_total_that_is_gone(yacht):
    yacht("new Ann")
    yacht.enter("12345", "stop and score Little Straight for 30")
    assert yacht.player("Ann")["total"] == 30
    assert "Total" not in yacht("undo").out
    assert "Total 30" in yacht("redo").out


def test_a_leavers_dice_offer_no_points(yacht):
    yacht("new Ann Bob")
    yacht.enter("Bob 12345")
    assert "(30)" in yacht("card").out
    yacht("leave Bob")
    assert "(30)" not in yacht("card").out
