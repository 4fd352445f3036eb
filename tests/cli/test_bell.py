"""The game's clock at a live prompt, in real pseudo-terminals."""

import re
import signal

import pytest

from tests.cli.test_keeping_up import EIGHT
from tests.running import finish, posix_only
from tests.terminal import CTRL_C, CTRL_T, Terminal

RUNNING = re.compile(r"^ \d+:\d\d left", re.M)


@pytest.fixture
def table():
    with Terminal("play", "Ann", "Bob") as terminal:
        terminal.wait_for("Ann>")
        yield terminal


def test_a_typist_up_to_three_throws_behind_the_bell_gets_all_eight_scores_right(yacht):
    in_time = ["a 12346", "b 5s*", "b 51234", "c 66612", "c keep 666", "d 22334", "d 22335"]
    behind = [
        *("a 44412", "a 44441 4s", "b keep 5", "b 5512", "b keep 555", "b 36", "c 61", "c keep 6s"),
        *("c 6", "d 22333", "e 6s*", "e 61123", "e 66123", "e 66124", "e done", "f 31245"),
        *("f 33245", "f 33345", "f three threes", "g 12346", "g 12356", "g 12446", "g strike 5k"),
        *("s 2s*", "s 21345", "s 22345", "s 22213"),
    ]
    with Terminal("play", *EIGHT, "--timer", "--seconds", "0.3") as terminal:
        terminal.wait_for("start the clock")
        # A long countdown takes the throws that will be stale, and then a short one rings.
        terminal.enter("\r".join(["timer 600", *in_time]), "Di throws 2 2 3 3 5")
        before = yacht.saves()
        terminal.enter("timer", "hands off the dice")
        assert yacht.saves() == before
        terminal.enter("\r".join(behind), "Sam 12 in Twos")
        terminal.enter("", "Round 2 of 12")
        assert terminal.row("Total") == ["16", "30", "50", "13", "24", "9", "0", "12"]
        terminal.wait_for("ready Round 2")
        assert terminal.received.count(b"\a") == 1
    replayed = yacht("replay - --json", stdin=yacht("export").out).out
    assert replayed == yacht("standings --json").out.replace('"game": 1', '"game": null')


def test_the_last_players_throws_after_the_bell_are_one_turn(table, yacht):
    table.enter("a 4s 12\rb 66123\rtimer 0.1", "hands off")
    table.enter("b 66612\rb 66662 6s", "Round 2 of 12")
    assert (list(yacht.player("Bob")["boxes"]), yacht.player("Bob")["total"]) == (["sixes"], 24)


def test_the_preview_says_that_calling_time_would_discard_an_undone_step(table):
    table.enter("a 44441\rb 12345\rundo\rtimer 0.1", "discard 1 undone step, and call time")
    table.enter("redo", "call time: Ann 17 in Choice and Bob 30")
    assert "discard" not in table.text


def test_an_every_round_clock_waits_for_an_empty_line_or_the_first_throw(table):
    table.enter("timer on", "0:45 ready")
    table.enter("Ann 6s*", "Ann calls Sixes")
    assert "0:45 ready" in table.text
    table.enter("Ann 66123 6s", lambda: RUNNING.search(table.text))
    table.enter("Bob 4s 12", "0:45 ready Round 2")
    table.enter("", lambda: RUNNING.search(table.text))


def test_only_a_deliberate_empty_line_calls_time(table, yacht):
    table.enter("Ann 44441\rtimer 0.1", "call time: Ann 17 in Choice")
    table.enter("log", "Enter shows the card")
    table.enter("", "call time: Ann 17 in Choice")
    table.type("\x1b[200~\n\n\x1b[201~# a note\rBob 5s*\r\n", "Bob calls Fives")
    table.enter("Bob 55512 5s", "Bob scores 30")
    assert yacht.player("Ann")["boxes"] == {}


def test_a_slip_in_catching_up_is_undone_and_entered_again_under_the_same_bell(table):
    table.enter("timer 0.1", "hands off")
    table.enter("a 4s 12\rb 66665 6s", "Round 2 of 12")
    table.enter("undo", "Time is up Round 1")
    table.enter("b 66666 5k", "Bob scores 50 in Yacht")
    assert "Time is up" not in table.text


def test_cancel_lifts_a_bell_that_has_rung(table):
    table.enter("timer 0.1", "hands off")
    table.enter("cancel", "cancelled")
    assert "Time is up" not in table.text


def test_one_countdown_is_seen_and_obeyed_by_every_terminal(table):
    with Terminal("play") as second, Terminal("card", "--watch") as watcher:
        second.wait_for("Ann>")
        table.enter("timer 600", "left")
        second.wait_for(lambda: RUNNING.search(second.text))
        second.type(CTRL_T, "paused")
        (face,) = re.findall(r"\d+:\d\d paused", second.text)
        for screen in (table, watcher):
            screen.wait_for(face)
        table.enter("timer 0.1", "hands off")
        second.wait_for("hands off")
        watcher.wait_for("Time is up")
        second.enter("Bob 66666", "call time: Bob 50 in Yacht")


@posix_only
def test_anns_bell_at_a_second_prompt_cannot_end_bobs_turn(yacht):
    yacht("new Ann Bob --rules classic")
    with Terminal("play", "--timer") as first, Terminal("play", "--timer") as second:
        first.wait_for("ready")
        first.enter("timer 0.1", "hands off")
        second.wait_for("call time")
        second.child.kill(signal.SIGSTOP)  # so that it still shows Ann's bell at the next key
        first.enter("44441 4s\r12345", "Bob throws")
        second.type("\r")
        second.child.kill(signal.SIGCONT)
        second.enter("log", "to be chosen")
    assert (yacht.player("Bob")["boxes"], yacht.player("Bob")["throws"]) == ({}, [[1, 2, 3, 4, 5]])


def test_the_clock_is_still_on_after_reopening_and_in_a_rematch(yacht):
    with Terminal("play", "Ann", "Bob", "--timer", "--seconds", "600") as first:
        first.wait_for("10:00 ready")
        first.enter("", lambda: re.search(r"^ 9:5\d left", first.text, re.M))
        first.finish(CTRL_C)
    with Terminal("play") as again:
        again.wait_for(lambda: re.search(r"^ 9:\d\d left", again.text, re.M))
        again.enter("a 4s 12\rb 4s 8", "10:00 ready Round 2")
        again.enter("rematch\ry", "10:00 ready Round 1")
        again.enter("timer off", "The clock is off")
        assert "ready" not in again.text
        again.enter("resume 1", "10:00 ready Round 2")
    yacht("delete 1 --yes")
    assert [path.name for path in yacht.home.glob("clocks/*")] == ["2.json"]


def test_the_timer_command_shows_at_the_prompt_and_can_be_cancelled_there(table, yacht):
    timer = yacht.start("timer 600")
    table.wait_for(lambda: RUNNING.search(table.text))
    table.enter("cancel", "cancelled")
    assert "cancelled" in finish(timer).out
    assert yacht("log").words == "No turns yet."


def test_no_command_or_piped_line_calls_time_after_the_bell(table, yacht):
    table.enter("timer 0.1", "hands off")
    yacht("throw Ann 66666")
    yacht("play", stdin="\nBob 66666\n\n")
    assert [player["throws"] for player in yacht.json()["players"]] == [[[6] * 5]] * 2


def test_a_dumb_terminal_waits_for_the_typist_too():
    with Terminal("play", "Ann", "Bob", env={"TERM": "dumb"}) as terminal:
        terminal.wait_for("Ann>")
        terminal.enter("44441\rtimer 0.1", "call time: Ann 17 in Choice; no dice yet for Bob")
        terminal.enter("Bob 4s 12", "Bob scores 12")
        terminal.enter("", "Ann scores 17")
